package dev.hotloop.tuning.steps;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which function to follow.
 *
 * @param file as a recipe names it; null for the one that has the function
 * @param function its linkage name or a readable one; null to leave the choice to the hints
 * @param hints places to try in turn, before the hottest function and the largest
 */
public record Subject(@Nullable String file, @Nullable String function, List<Hint> hints) {
  /**
   * A function that may be of interest.
   *
   * @param source the absolute path of the file that has its text
   */
  public record Hint(String source, String function) {}

  /** The functions that hold a selected line, the innermost of an inlined one first. */
  public static List<Hint> hintsAt(CodeSnapshot code, Anchor anchor) {
    Stream<Listing.Line> lines =
        anchor.layer() == Layer.SOURCE
            ? Stream.concat(code.ir().stream(), code.assembly().stream())
                .flatMap(listing -> listing.lines().stream())
                .filter(
                    line -> line.origin().passesThrough(anchor.listing(), (int) anchor.position()))
            : code.listings(anchor.layer()).stream()
                .filter(listing -> listing.name().equals(anchor.listing()))
                .flatMap(listing -> fromAnchor(listing, anchor));
    return lines
        .filter(line -> !line.origin().frames().isEmpty())
        .limit(1)
        .flatMap(line -> line.origin().frames().stream())
        .dropWhile(frame ->
            anchor.layer() == Layer.SOURCE
                && !(frame.location().line() == anchor.position()
                    && frame.location().file().equals(anchor.listing())))
        .map(frame -> new Hint(frame.location().file(), frame.function()))
        .toList();
  }

  /** The functions of the project's latest profile, hottest first. */
  static List<Hint> hottest(Store store) {
    record Stored(Profile profile) {}
    var hints = new ArrayList<Hint>();
    for (Profile.FunctionCost function :
        store
            .latest("profile")
            .map(stored -> store.payload(stored, Stored.class).profile().functions())
            .orElse(List.of())) {
      if (function.location() != null && function.cost().samples() > 0) {
        hints.add(new Hint(function.location().file(), function.name()));
      }
    }
    return hints;
  }

  private static Stream<Listing.Line> fromAnchor(Listing listing, Anchor anchor) {
    return anchor.layer() == Layer.IR
        ? listing.lines().stream().skip(Math.max(0, anchor.position() - 1))
        : listing.lines().stream().dropWhile(line -> line.address() != anchor.position());
  }
}
