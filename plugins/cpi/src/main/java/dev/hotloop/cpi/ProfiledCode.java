package dev.hotloop.cpi;

import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.cpi.diagnose.Diagnosis;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A profile with the text that it annotates. */
public record ProfiledCode(
    String title, Profile profile, Diagnosis diagnosis, List<MissTable> misses, CodeSnapshot code) {
  private record Stored(Profile profile, Diagnosis diagnosis, @Nullable List<MissTable> misses) {}

  /** The kind of its entries in the store. */
  public static final String KIND = "profile";

  public static ProfiledCode load(Store store, StoredResult result) {
    Stored stored = store.payload(result, Stored.class);
    return new ProfiledCode(
        result.title(),
        stored.profile(),
        stored.diagnosis(),
        Objects.requireNonNullElse(stored.misses(), List.of()),
        store.code(result).getFirst());
  }

  public void saveTo(Store store, Job job) {
    store.keep(KIND, title, new Stored(profile, diagnosis, misses), List.of(code), job);
  }
}
