package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.profile.Profiler;
import dev.hotloop.core.store.Journal;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.features.Hotness;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The files that a search tunes, hottest first.
 *
 * @param hotness by file, where a profile was taken
 */
record Aim(List<HotFile> files, Map<String, Hotness> hotness, List<String> notes) {
  private static final int MOST_FILES = 6;

  /** Even doubling the speed of a file with less would be lost in the noise. */
  private static final double LEAST_SHARE = 0.05;

  /** A lone file with less IR than this has few cold functions to mislead the predictor. */
  private static final long LARGE_BITCODE = 200_000;

  /** What an earlier search of the same build and workload found by its profile. */
  static Optional<Aim> recalled(Store store, String setting) {
    return journal(store, setting).latest(1).stream().findFirst();
  }

  void remember(Store store, String setting) {
    if (!hotness.isEmpty()) {
      journal(store, setting).put(Map.of("aim", this));
    }
  }

  private static Journal<Aim> journal(Store store, String setting) {
    return store.journal("tuning/aim/" + setting, Aim.class);
  }

  /** Takes a profile, unless there is nothing to choose. */
  static Aim byProfile(Workspace workspace, Build baseline, Workshop workshop, Job job) {
    List<String> all = workshop.files();
    if (all.size() == 1
        && workshop.frontEnd(all.getFirst(), job).toFile().length() < LARGE_BITCODE) {
      return everything(workshop, List.of());
    }
    Optional<Profiler> profiler = workspace.services().first(Profiler.class);
    if (profiler.isEmpty()) {
      return everything(
          workshop, List.of("No plugin offers a profiler, so the files are tuned alike."));
    }
    try {
      Profile profile = profiler.get().sample(workspace, Variant.BASELINE, job);
      return hottest(
          new FunctionOwners(workspace.toolchain(), baseline, workshop, job).of(profile), workshop);
    } catch (HotloopException e) {
      return everything(
          workshop, List.of("The files are tuned alike, as there is no profile: " + e.summary()));
    }
  }

  /** For a search that may not run the program, and so cannot take a profile. */
  static Aim withoutRunning(Workshop workshop) {
    return everything(
        workshop,
        workshop.files().size() == 1
            ? List.of()
            : List.of(
                "Without a run there is no profile, so the files are taken to be equally hot."));
  }

  private static Aim everything(Workshop workshop, List<String> notes) {
    return new Aim(
        workshop.files().stream().map(file -> new HotFile(file, null)).toList(), Map.of(), notes);
  }

  private static Aim hottest(Map<String, Hotness> byFile, Workshop workshop) {
    List<HotFile> ranked =
        byFile.entrySet().stream()
            .map(file ->
                new HotFile(
                    file.getKey(),
                    Math.min(
                        1,
                        file.getValue().shareBySymbol().values().stream()
                            .mapToDouble(share -> share)
                            .sum())))
            .sorted(Comparator.comparingDouble(Aim::weight).reversed().thenComparing(HotFile::file))
            .toList();
    if (ranked.isEmpty()) {
      return everything(
          workshop,
          List.of("No sample fell in the project's own code, so there is little to gain."));
    }
    List<HotFile> chosen =
        ranked.stream()
            .filter(file -> weight(file) >= LEAST_SHARE || file.equals(ranked.getFirst()))
            .limit(MOST_FILES)
            .toList();
    double covered = chosen.stream().mapToDouble(Aim::weight).sum();
    return new Aim(
        chosen,
        byFile,
        covered < 0.5
            ? List.of(
                "The tuned files take only "
                    + Formats.percent(covered)
                    + " of the time; the rest is in libraries, or spread over other files.")
            : List.of());
  }

  private static double weight(HotFile file) {
    return Objects.requireNonNullElse(file.share(), 0.0);
  }

  /** The files that read one of these sources: the hot ones, if there are any. */
  Aim narrowedTo(Set<Path> sources, Workshop workshop) {
    Predicate<HotFile> reads =
        hot -> !Collections.disjoint(workshop.sourcesOf(hot.file()), sources);
    List<HotFile> kept = files.stream().filter(reads).toList();
    if (kept.isEmpty()) {
      kept = everything(workshop, notes).files().stream().filter(reads).toList();
    }
    return new Aim(kept, hotness, notes);
  }

  /** Its part of the program's time; an equal part where that is unknown. */
  double share(String file) {
    return files.stream()
        .filter(hot -> hot.file().equals(file) && hot.share() != null)
        .mapToDouble(Aim::weight)
        .findFirst()
        .orElse(1.0 / files.size());
  }

  Hotness hotnessOf(String file) {
    return hotness.getOrDefault(file, Hotness.UNKNOWN);
  }
}
