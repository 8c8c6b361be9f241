package dev.hotloop.cpi;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.ProgramCode;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.profile.Profiler;
import dev.hotloop.cpi.count.Counters;
import dev.hotloop.cpi.count.Counts;
import dev.hotloop.cpi.diagnose.Diagnoser;
import dev.hotloop.cpi.join.PlacedSamples;
import dev.hotloop.cpi.join.ProfileJoin;
import dev.hotloop.cpi.sample.Misses;
import dev.hotloop.cpi.sample.PerfImport;
import dev.hotloop.cpi.sample.PerfSampler;
import dev.hotloop.cpi.sample.SampledRun;
import dev.hotloop.cpi.sample.Samples;
import dev.hotloop.cpi.sample.SamplingPlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Profiles a variant: samples it, counts it, and joins the two. */
public final class CpiProfiler implements Profiler {

  private final ProfileRequest request;

  public CpiProfiler(ProfileRequest request) {
    this.request = request;
  }

  public CpiProfiler(SamplingPlan plan) {
    this(new ProfileRequest(plan, Counters.Choice.AUTO, false, null));
  }

  @Override
  public Profile profile(Workspace workspace, Variant variant, Job job) {
    return analyse(workspace, variant, job).profile();
  }

  @Override
  public Profile sample(Workspace workspace, Variant variant, Job job) {
    Build build = workspace.builder().build(variant, job);
    try (SampledRun sampled = PerfSampler.sample(workspace, build, request.plan(), job)) {
      Samples samples = sampled.samples();
      ProgramCode code = SampledCode.read(workspace, build, samples, job);
      return ProfileJoin.join(
          workspace.project(),
          build,
          code,
          samples,
          PlacedSamples.of(samples, code.modules()),
          Counts.unknown(code.modules(), List.of()));
    }
  }

  /** The profile together with the code that it describes. */
  public ProfiledCode analyse(Workspace workspace, Variant variant, Job job) {
    return analyseTimed(new TimedWorkspace(workspace), variant, job);
  }

  ProfiledCode analyseTimed(TimedWorkspace workspace, Variant variant, Job job) {
    if (request.perfData() != null) {
      workspace.requireThisMachine("Recordings are read");
    }
    if (request.deep()
        || request.counter() == Counters.Choice.BOLT
        || request.counter() == Counters.Choice.CALLGRIND) {
      workspace.requireThisMachine("BOLT and callgrind run");
    }
    Build build = workspace.build(variant, job);
    if (request.perfData() != null) {
      return imported(workspace, build, request.perfData(), job);
    }
    try (SampledRun sampled =
        workspace.sampling(() -> PerfSampler.sample(workspace, build, request.plan(), job))) {
      return counted(workspace, build, sampled, job);
    }
  }

  private ProfiledCode imported(TimedWorkspace workspace, Build build, Path data, Job job) {
    boolean runs =
        request.workloadKnown() && (request.counter() != Counters.Choice.NONE || request.deep());
    PerfImport.Result imported = PerfImport.read(workspace, build, data, runs, job);
    workspace.calibrated(imported.calibration());
    if (runs && imported.uncountable().isEmpty()) {
      job.progress("Running " + build.variant().name() + " for its output");
      // Counted runs go by the executable's full path, as sampled ones do.
      var launch =
          new Launch(
              build.executable(), List.of("/bin/sh", "-c", "exec \"$0\" \"$@\""), Map.of(), 1);
      try (Run output = workspace.measurer().run(launch, job).requireCompleted()) {
        return counted(workspace, build, new SampledRun(imported.samples(), output), job);
      }
    }
    String reason =
        runs
            ? imported.uncountable()
            : request.workloadKnown()
                ? "counting is switched off (--counter none)."
                : "a recording holds none. To count a run, add the program: --perf-data FILE -- PROGRAM ARGS";
    ProgramCode code = SampledCode.read(workspace, build, imported.samples(), job);
    Counts none = Counts.unknown(code.modules(), List.of("Counts and CPI are unknown: " + reason));
    return joined(workspace, build, code, imported.samples(), none, List.of(), job);
  }

  private ProfiledCode counted(TimedWorkspace workspace, Build build, SampledRun sampled, Job job) {
    ProgramCode code = SampledCode.read(workspace, build, sampled.samples(), job);
    Counts counts =
        workspace.counting(() ->
            Counters.of(request.counter(), workspace.building())
                .count(workspace, build, code.modules(), sampled, job));
    List<Misses> simulated =
        request.deep()
            ? Counters.simulate(workspace, build, code.modules(), sampled, job)
            : List.of();
    return joined(workspace, build, code, sampled.samples(), counts, simulated, job);
  }

  private ProfiledCode joined(
      Workspace workspace,
      Build build,
      ProgramCode code,
      Samples samples,
      Counts counts,
      List<Misses> simulated,
      Job job) {
    job.progress("Joining samples and counts");
    PlacedSamples placed = PlacedSamples.of(samples, code.modules());
    Profile profile = ProfileJoin.join(workspace.project(), build, code, samples, placed, counts);
    List<Misses> misses =
        Stream.concat(measuredMisses(samples, placed).stream(), simulated.stream()).toList();
    Path recording = request.perfData();
    return new ProfiledCode(
        "Profile of "
            + build.variant().name()
            + workspace.device().map(device -> " on " + device.target().name()).orElse("")
            + (recording == null ? "" : ", from " + recording.getFileName())
            + (simulated.isEmpty() ? "" : ", with simulation"),
        profile,
        Diagnoser.diagnose(workspace, build, code, profile, misses, job),
        misses.stream().map(MissTable::of).toList(),
        code.snapshot());
  }

  static List<Misses> measuredMisses(Samples samples, PlacedSamples placed) {
    var all = new ArrayList<Misses>();
    samples
        .misses()
        .forEach((kind, bySite) -> {
          var counts = new HashMap<Anchor, Long>();
          bySite.forEach((site, count) -> {
            Anchor anchor = placed.addresses().get(site);
            if (anchor != null) {
              counts.merge(anchor, count, Long::sum);
            }
          });
          all.add(new Misses(kind, Provenance.MEASURED, counts));
        });
    return all;
  }
}
