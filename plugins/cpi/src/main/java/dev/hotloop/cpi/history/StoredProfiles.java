package dev.hotloop.cpi.history;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.cpi.ProfiledCode;
import java.util.List;

/** A project's stored profiles, newest first. */
public record StoredProfiles(List<StoredResult> all) {

  public static StoredProfiles in(Store store) {
    return new StoredProfiles(
        store.results().stream()
            .filter(result -> result.kind().equals(ProfiledCode.KIND))
            .toList());
  }

  /** The profile with this number, or the "latest", or the "previous" one. */
  StoredResult named(String name) {
    if (all.isEmpty()) {
      throw HotloopException.badInput(
          "This project has no stored profile.", "Make one with `hotloop profile`.");
    }
    if (name.equals("previous") && all.size() == 1) {
      throw HotloopException.badInput(
          "There is no previous profile: this project has only one.",
          "Make another with `hotloop profile`.");
    }
    return switch (name) {
      case "latest" -> all.getFirst();
      case "previous" -> all.get(1);
      default ->
          all.stream()
              .filter(result -> name.equals(String.valueOf(result.id())))
              .findFirst()
              .orElseThrow(() ->
                  HotloopException.badInput(
                      "No stored profile is numbered '" + name + "'.",
                      "Give latest, previous, or a number that `hotloop profiles` lists."));
    };
  }
}
