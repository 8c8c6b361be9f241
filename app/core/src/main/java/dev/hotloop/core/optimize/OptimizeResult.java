package dev.hotloop.core.optimize;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.text.Formats;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Optimizer} found, as it is stored.
 *
 * @param verdict {@code FASTER} or {@code NO_DIFFERENCE}, against the user's own build
 * @param outputOfClang whether it gives the output of clang's baseline, which the user's build does
 *     not
 * @param sources the digests of the project's own files, by their paths from its root
 * @param steps what makes up the gain; their factors multiply to the speed-up
 * @param costs all code that was counted, then the hottest functions
 * @param baselineKey names the sources and flags that it is about
 * @param recipeText as a recipe file holds it; empty for the baseline's
 */
public record OptimizeResult(
    Verdict verdict,
    double speedup,
    Interval interval,
    boolean checked,
    boolean outputOfClang,
    String compiler,
    double secondsBefore,
    double secondsAfter,
    List<Step> steps,
    List<Attempt> tried,
    Provenance cycleSource,
    List<Change> costs,
    Variant variant,
    String recipeText,
    String baselineKey,
    @Nullable Map<String, String> sources,
    double seconds,
    List<String> notes) {

  public static final String KIND = "optimization";

  /** The share is its part of the logarithm of the speed-up. */
  public record Step(String name, double factor, double share, List<String> changes) {}

  /** One search, and how it ended. */
  public record Attempt(
      String name, String effort, double seconds, String outcome, List<String> details) {}

  /** A side is null where its profile lacks the code, or was not taken. */
  public record Change(String name, @Nullable Cost before, @Nullable Cost after) {}

  static Map<String, String> digests(Build build, Project project) {
    return build.sources().stream()
        .filter(file -> file.path().startsWith(project.root()) && Files.isRegularFile(file.path()))
        .map(Build.SourceFile::path)
        .distinct()
        .collect(
            Collectors.toMap(
                file -> project.displayName(file.toString()),
                file -> new Digest().addContent(file).hex()));
  }

  /** Whether one of those files is no longer as it was. */
  boolean isStale(Path root) {
    return sources != null
        && sources.entrySet().stream()
            .anyMatch(file ->
                !Files.isReadable(root.resolve(file.getKey()))
                    || !new Digest()
                        .addContent(root.resolve(file.getKey()))
                        .hex()
                        .equals(file.getValue()));
  }

  public boolean won() {
    return verdict == Verdict.FASTER;
  }

  public String title() {
    return "Optimize: " + (won() ? Formats.times(speedup) + " faster" : "no gain found");
  }
}
