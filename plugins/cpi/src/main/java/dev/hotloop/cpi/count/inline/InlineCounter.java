package dev.hotloop.cpi.count.inline;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.BuildAssembly;
import dev.hotloop.core.code.machine.MachineModule;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.text.Formats;
import dev.hotloop.cpi.count.Counter;
import dev.hotloop.cpi.count.Counts;
import dev.hotloop.cpi.count.Repetition;
import dev.hotloop.cpi.count.Stopwatch;
import dev.hotloop.cpi.sample.Lineage;
import dev.hotloop.cpi.sample.SampledRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Counts with per-thread counters in the final assembly of what Hotloop builds. Where it cannot,
 * its counts hold no function, and another counter may try.
 */
public final class InlineCounter implements Counter {
  /** Enough for counters that threads must share. */
  private static final double SLOWDOWN = 50;

  private final Stopwatch building;

  /** The stopwatch runs while the compiler, the assembler or the linker does. */
  public InlineCounter(Stopwatch building) {
    this.building = building;
  }

  @Override
  public Counts count(
      Workspace workspace, Build build, List<MachineModule> modules, SampledRun sampled, Job job) {
    if (!workspace.isX86()) {
      return refusal("they exist for x86-64 only.");
    }
    List<MachineModule> built =
        modules.stream().filter(module -> build.modules().contains(module.file())).toList();
    try {
      BuildAssembly assembly =
          building.time(() -> workspace.builder().assembly(build, job)).orElse(null);
      if (assembly == null) {
        return refusal(
            "they need assembly from clang, and there is none for a prebuilt program or with -flto.");
      }
      job.progress("Adding counters");
      var counting = new CountingBuild(workspace, build, assembly, building, job);
      if (counting.units().stream().anyMatch(AssemblyUnit::usesGs)) {
        return refusal("the program itself uses the GS segment, where they would be.");
      }
      var plan = new ProgramPlan(built, counting.twins(built), Hazards.of(counting.units()), job);
      if (!plan.coversMost()) {
        return refusal("the program's assembly does not give the code that was sampled.");
      }
      return run(workspace, plan, counting.instrument(plan), sampled, job);
    } catch (HotloopException e) {
      return refusal(e.summary());
    }
  }

  private static Counts run(
      Workspace workspace, ProgramPlan plan, List<Path> copies, SampledRun sampled, Job job) {
    job.progress("Counting instructions");
    try (Scratch scratch = Scratch.in(workspace.project().stateDirectory())) {
      // Each run has its own folder, since the program finds the counters beside itself.
      for (Path copy : copies) {
        linkOrCopy(copy, scratch.directory().resolve(copy.getFileName()));
      }
      Path executable = scratch.directory().resolve(copies.getFirst().getFileName());
      Path counters = Path.of(executable + ".counts");
      long capacity = CounterFile.capacity(plan.layout(), workspace.device().isPresent());
      CounterFile.create(counters, plan.layout(), capacity);
      Launch launch =
          launch(executable, counters, plan.parts().getFirst().module().file(), sampled);
      try (Run run = workspace.measurer().run(launch, job)) {
        if (run.timedOut() || run.exitCode() != sampled.output().exitCode()) {
          return refusal("with them, the program " + run.ending() + ".");
        }
        var file = new CounterFile(counters, plan.layout());
        if (file.overcrowded()) {
          return refusal(
              "the program has more than "
                  + Formats.exact(capacity)
                  + " threads and processes at a time, or starts itself or loads its libraries as often.");
        }
        List<String> notes = Repetition.difference(workspace, sampled, run, job).stream().toList();
        return new ProgramCounts(plan, copies, file, sampled.samples()).with(notes);
      }
    } catch (IOException e) {
      throw HotloopException.io("keep the file of counters", e);
    }
  }

  /**
   * The copy goes by the sampled program's name, which it may print. But a program that starts
   * itself again by that name must get the copy.
   */
  private static Launch launch(Path copy, Path counters, Path original, SampledRun sampled) {
    Path name = sampled.samples().lineage() == Lineage.SCATTERED ? copy : original;
    return new Launch(
        copy,
        List.of("/bin/bash", "-pc", "exec -a \"$0\" \"$@\"", name.toString()),
        Map.of(),
        SLOWDOWN,
        List.of(counters));
  }

  private static void linkOrCopy(Path from, Path to) throws IOException {
    try {
      Files.createLink(to, from);
    } catch (IOException noLinksHere) {
      Files.copy(from, to);
    }
  }

  private static Counts refusal(String why) {
    return Counts.unknown("Inline counters could not count this program: " + why);
  }
}
