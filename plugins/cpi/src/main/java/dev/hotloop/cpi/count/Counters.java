package dev.hotloop.cpi.count;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.code.machine.MachineModule;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.cpi.count.callgrind.CallgrindCounter;
import dev.hotloop.cpi.count.callgrind.Simulation;
import dev.hotloop.cpi.count.inline.InlineCounter;
import dev.hotloop.cpi.sample.Hits;
import dev.hotloop.cpi.sample.Misses;
import dev.hotloop.cpi.sample.SampledRun;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;

/** Chooses how a build is counted. */
public final class Counters {
  /** What the user may ask for. */
  public enum Choice {
    AUTO,
    INLINE,
    BOLT,
    CALLGRIND,
    NONE
  }

  /** Callgrind takes longer than this only where the user asks for it by name. */
  private static final Duration LONGEST_UNASKED = Duration.ofMinutes(5);

  /**
   * A costlier counter is tried where more than this share of all samples lacks counts in own code.
   */
  private static final double TOLERATED_GAP = 1.0 / 3;

  /** So few would give no CPI worth another run. */
  private static final long FEW_SAMPLES = 10;

  private final Counter inlineCounter;

  private Counters(Stopwatch building) {
    inlineCounter = new InlineCounter(building);
  }

  /** The stopwatch runs while a copy of the program is compiled and linked. */
  public static Counter of(Choice choice, Stopwatch building) {
    Counter counter = new Counters(building).chosen(choice);
    return (workspace, build, modules, sampled, job) ->
        withScope(counter.count(workspace, build, modules, sampled, job), modules);
  }

  private static Counts withScope(Counts counts, List<MachineModule> modules) {
    var notes = new ArrayList<>(counts.notes());
    modules.stream()
        .filter(MachineModule::excerpt)
        .forEach(module ->
            notes.add(
                module.name()
                    + " is large, so only its sampled functions, their callers and some of their callees are listed and counted."));
    return counts.withNotes(notes);
  }

  private Counter chosen(Choice choice) {
    return switch (choice) {
      case AUTO -> this::cheapest;
      case INLINE -> this::inline;
      case BOLT -> new BoltCounter();
      case CALLGRIND -> new CallgrindCounter(ChronoUnit.FOREVER.getDuration());
      case NONE ->
          (_, _, _, _, _) ->
              Counts.unknown(
                  "Counts and CPI are unknown: counting is switched off (--counter none).");
    };
  }

  /** The misses in callgrind's simulation of the caches and the branch predictor. */
  public static List<Misses> simulate(
      Workspace workspace, Build build, List<MachineModule> modules, SampledRun sampled, Job job) {
    return Simulation.misses(workspace, build, modules, sampled, job);
  }

  /** Tries the counters that apply, from the cheapest on, until one covers enough of the time. */
  private Counts cheapest(
      Workspace workspace, Build build, List<MachineModule> modules, SampledRun sampled, Job job) {
    if (workspace.device().isPresent()) {
      Counts counts = inlineCounter.count(workspace, build, modules, sampled, job);
      return counts.functions().isEmpty() ? Counts.unknown(modules, counts.notes()) : counts;
    }
    var counters = new ArrayList<Counter>();
    if (!isPrebuilt(workspace)) {
      counters.add(inlineCounter);
    }
    if (BoltCounter.keepsRelocations(build.executable())) {
      counters.add(new BoltCounter());
    }
    counters.add(new CallgrindCounter(LONGEST_UNASKED));
    long samples = sampled.samples().hits().values().stream().mapToLong(Hits::samples).sum();
    var reasons = new LinkedHashSet<String>();
    Counts best = null;
    long gap = Long.MAX_VALUE;
    for (Counter counter : counters) {
      Counts counts = counter.count(workspace, build, modules, sampled, job);
      if (counts.functions().isEmpty()) {
        reasons.addAll(counts.notes());
        continue;
      }
      long left = ModuleSamples.withoutCounts(counts, modules, sampled.samples());
      if (left < gap) {
        best = after(reasons, counts);
        gap = left;
      }
      if (gap <= Math.max(FEW_SAMPLES, TOLERATED_GAP * samples)) {
        break;
      }
    }
    return best == null ? Counts.unknown(modules, List.copyOf(reasons)) : best;
  }

  /** Says why the cheaper counters gave way, without calling the counts unknown. */
  private static Counts after(Collection<String> refusals, Counts counts) {
    var notes = new ArrayList<String>();
    refusals.forEach(refusal ->
        notes.add(
            refusal.replaceFirst("^Counts and CPI are unknown", "BOLT has no counts")
                + " The counts are from "
                + counts.counter()
                + "."));
    notes.addAll(counts.notes());
    return counts.withNotes(notes);
  }

  private Counts inline(
      Workspace workspace, Build build, List<MachineModule> modules, SampledRun sampled, Job job) {
    return isPrebuilt(workspace)
        ? Counts.unknown(
            modules,
            List.of(
                "Counts and CPI are unknown: inline counters go into code that Hotloop compiles, and this program is prebuilt. Leave out --counter."))
        : inlineCounter.count(workspace, build, modules, sampled, job);
  }

  private static boolean isPrebuilt(Workspace workspace) {
    return workspace.project().build() instanceof BuildPlan.Prebuilt;
  }
}
