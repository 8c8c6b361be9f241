package dev.hotloop.cpi;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.cpi.count.Counters;
import dev.hotloop.cpi.export.ExportOptions;
import dev.hotloop.cpi.report.ProfileJson;
import dev.hotloop.cpi.report.ProfileText;
import dev.hotloop.cpi.sample.PerfData;
import dev.hotloop.cpi.sample.SamplingPlan;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "profile",
    footer = {
      "",
      "Examples:",
      "  hotloop profile . -- input.txt",
      "  hotloop profile -- gzip -9 -k big.tar"
    },
    description = "Find the hot loops and their cycles per instruction (CPI).")
final class ProfileCommand implements ProjectCommand {
  private static final int ROWS_IN_TEXT = 10;

  @Option(
      names = "--passes",
      paramLabel = "LEVEL",
      description = "Profile a build at O1, O2, O3, Os or Oz instead of the project's own.")
  private @Nullable String level;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Show the N hottest rows of each table (default: 10 in text, all in JSON).")
  private @Nullable Integer top;

  @Option(
      names = "--counter",
      paramLabel = "WAY",
      description = "How to count: auto (default), inline, bolt, callgrind or none.")
  private Counters.Choice counter = Counters.Choice.AUTO;

  @Option(
      names = "--deep",
      description = "Add a slow run under callgrind's simulation of caches and branches.")
  private boolean deep;

  @Option(
      names = "--raw",
      description = "List lines and instructions as sampled, without correcting the skid.")
  private boolean raw;

  @Option(
      names = "--perf-data",
      paramLabel = "FILE",
      description =
          "Take the samples from a recording of `perf record`. Alone it gives shares; with a PATH or -- PROGRAM ARGS, one run is counted for CPI.")
  private @Nullable Path perfData;

  /** Whether the program was found from the recording, and so may not be run. */
  private boolean recordingAlone;

  @Mixin private final ExportOptions exports = new ExportOptions();

  @Override
  public boolean followsTarget() {
    return true;
  }

  @Override
  public Optional<Project> impliedProject(Job job) {
    if (perfData == null) {
      return Optional.empty();
    }
    if (deep || (counter != Counters.Choice.AUTO && counter != Counters.Choice.NONE)) {
      throw HotloopException.badInput(
          (deep ? "--deep" : "--counter") + " runs the program, but only a recording was given.",
          "Add the program: --perf-data FILE -- PROGRAM ARGS");
    }
    recordingAlone = true;
    return Optional.of(
        ProjectLoader.prebuilt(
            List.of(PerfData.program(perfData, job).toString()), Path.of("").toAbsolutePath()));
  }

  @Override
  public Report run(Workspace workspace, Job job) {
    if (top != null && top < 1) {
      throw HotloopException.badInput(
          "--top is " + top + ", but it counts rows.", "Give 1 or more.");
    }
    exports.check();
    if (perfData != null) {
      PerfData.requireFile(perfData);
    }
    var timed = new TimedWorkspace(workspace);
    ProfiledCode result =
        new CpiProfiler(
                new ProfileRequest(SamplingPlan.DEFAULT, counter, deep, perfData, !recordingAlone))
            .analyseTimed(timed, variant(), job);
    result.saveTo(workspace.store(), job);
    exports.write(result, job);
    return Report.of(
        ProfileText.of(
            result, workspace.project(), Objects.requireNonNullElse(top, ROWS_IN_TEXT), raw),
        new TimedJson(
            ProfileJson.of(result, Objects.requireNonNullElse(top, Integer.MAX_VALUE)),
            timed.timings()));
  }

  private Variant variant() {
    if (level == null) {
      return Variant.BASELINE;
    }
    String name = level.replaceFirst("^-", "");
    if (!Optimization.LEVELS.contains(name)) {
      throw HotloopException.badInput(
          "--passes is '" + level + "', which is not an optimisation level.",
          "Give one of "
              + String.join(", ", Optimization.LEVELS)
              + ". `hotloop compare` takes whole pipelines.");
    }
    return Variant.ofPasses(name, name);
  }

  record TimedJson(@JsonUnwrapped ProfileJson profile, Timings timings) {}
}
