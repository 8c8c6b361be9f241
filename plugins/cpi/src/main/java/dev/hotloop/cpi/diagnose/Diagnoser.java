package dev.hotloop.cpi.diagnose;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.ProgramCode;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.code.SourceLoop;
import dev.hotloop.core.code.machine.MachineModule;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.cpi.diagnose.model.Mca;
import dev.hotloop.cpi.diagnose.model.Pace;
import dev.hotloop.cpi.diagnose.region.Region;
import dev.hotloop.cpi.diagnose.region.Regions;
import dev.hotloop.cpi.diagnose.rules.Evidence;
import dev.hotloop.cpi.diagnose.rules.Rules;
import dev.hotloop.cpi.diagnose.rules.Suspect;
import dev.hotloop.cpi.sample.Misses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Names the likely causes of a profile's costs. */
public final class Diagnoser {
  private static final double LEAST_SHARE_FOR_BOUND = 0.01;
  private static final double LEAST_SHARE_FOR_FINDING = 0.02;
  private static final double LEAST_SHARE_FOR_NOTE = 0.1;
  private static final double FAR_BEYOND_BOUND = 3;

  /**
   * Inlining and unrolling copy code; a cause is told once for the place that it has in the source.
   */
  private record Subject(String summary, Object place) {
    static Subject of(Suspect suspect, Regions regions) {
      SourceLocation location = location(suspect, regions);
      return new Subject(
          suspect.summary(),
          location == null || location.line() == 0 ? suspect.site().anchor() : location);
    }
  }

  private Diagnoser() {}

  public static Diagnosis diagnose(
      Workspace workspace,
      Build build,
      ProgramCode code,
      Profile profile,
      List<Misses> misses,
      Job job) {
    if (!workspace.isX86()) {
      return new Diagnosis(List.of(), List.of(), List.of("Causes are sought in x86-64 code only."));
    }
    List<Finding> remarks = code.snapshot().remarks();
    job.progress("Looking for causes");
    var mca =
        new Mca(
            workspace.toolchain(),
            workspace.project().stateDirectory(),
            workspace
                .device()
                .map(device -> device.processor().cpu().replaceFirst("^x86-64.*", "x86-64"))
                .orElse(Mca.THIS_CPU),
            job);
    try {
      return diagnose(code.modules(), remarks, profile, misses, mca);
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      // The profile took long to make, and is of use without its findings.
      return new Diagnosis(
          List.of(),
          List.of(),
          List.of("Causes could not be sought, through a fault in Hotloop: " + e));
    }
  }

  static Diagnosis diagnose(
      List<MachineModule> modules,
      List<Finding> remarks,
      Profile profile,
      List<Misses> misses,
      Mca mca) {
    Cost total = profile.total();
    if (total.samples() == 0) {
      return Diagnosis.NONE;
    }
    double hot = LEAST_SHARE_FOR_BOUND * total.cycles();
    // A cause that rests on a handful of samples could be chance.
    double notable =
        Math.max(LEAST_SHARE_FOR_FINDING, (double) Cost.FEW_SAMPLES / total.samples())
            * total.cycles();
    var regions = new Regions(modules, profile, hot);
    LoopBounds bounds =
        LoopBounds.of(
            regions, regions.all().stream().filter(it -> it.cycles() >= hot).toList(), mca);
    var evidence = new Evidence(regions, bounds.timings(), bounds.paces(), misses, remarks);
    var copies = new LinkedHashMap<Subject, List<Suspect>>();
    var unexplained = new ArrayList<Region>();
    for (Region region : regions.all()) {
      // A branch's cost may lie outside its region, so even a cheap one is looked at.
      if (region.cycles() < hot / 2) {
        break;
      }
      mca.job().checkCancelled();
      List<Suspect> suspects = Rules.apply(evidence, region);
      suspects.forEach(suspect ->
          copies
              .computeIfAbsent(Subject.of(suspect, regions), _ -> new ArrayList<>())
              .add(suspect));
      Pace pace = bounds.paces().get(region);
      if (suspects.stream().allMatch(suspect -> suspect.cycles() < notable)
          && pace != null
          && region.counted()
          && region.cycles() >= Math.max(notable, LEAST_SHARE_FOR_NOTE * total.cycles())
          && region.cycles() > FAR_BEYOND_BOUND * pace.expected() * region.iterations()) {
        unexplained.add(region);
      }
    }
    List<Diagnosis.Cause> causes =
        copies.values().stream()
            .map(some -> cause(some, regions, total))
            .filter(cause -> cause.share() * total.cycles() >= notable)
            .sorted(Comparator.comparingDouble(Diagnosis.Cause::share).reversed())
            .toList();
    var notes = new ArrayList<>(bounds.notes());
    if (!unexplained.isEmpty()) {
      notes.add(
          "Far above the bound, with no cause that stands out: "
              + LoopBounds.places(unexplained)
              + (misses.isEmpty() ? ". --deep adds simulated misses as evidence." : "."));
    }
    if (notable > LEAST_SHARE_FOR_NOTE * total.cycles()) {
      notes.add(
          "There are few samples, so causes may have been missed. Give the program more work.");
    }
    return new Diagnosis(causes, bounds.rows(), notes);
  }

  /** An instruction that the compiler gave no line goes by its loop's. */
  private static @Nullable SourceLocation location(Suspect suspect, Regions regions) {
    SourceLocation own = suspect.site().location();
    Profile.LoopCost loop = regions.of(suspect.site().block()).loop();
    SourceLoop source = loop == null ? null : loop.source();
    return (own == null || own.line() == 0) && source != null ? source.start() : own;
  }

  private static Diagnosis.Cause cause(List<Suspect> copies, Regions regions, Cost total) {
    Suspect suspect = Collections.max(copies, Comparator.comparingDouble(Suspect::cycles));
    Profile.LoopCost loop = regions.of(suspect.site().block()).loop();
    return new Diagnosis.Cause(
        suspect.kind(),
        new Finding(
            suspect.site().anchor(),
            Finding.Severity.WARNING,
            "profile",
            suspect.summary(),
            suspect.evidence()
                + (copies.size() > 1
                    ? " The share covers " + copies.size() + " copies of this code."
                    : ""),
            suspect.remedy()),
        location(suspect, regions),
        loop == null ? null : loop.id(),
        copies.stream().mapToDouble(Suspect::cycles).sum() / total.cycles());
  }
}
