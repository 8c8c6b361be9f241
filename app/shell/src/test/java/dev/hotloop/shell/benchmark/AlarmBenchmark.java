package dev.hotloop.shell.benchmark;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Simulator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Each analysis's verdicts against what the branches of the IR did in the simulator. */
final class AlarmBenchmark {
  private static final String OURS = "Hotloop";
  private static final String LLVM = "LLVM, address spaces inferred";

  private record Outcome(String analysis, boolean sample, boolean flagged, boolean diverged) {}

  private final List<Outcome> outcomes = new ArrayList<>();
  private int kernels;

  private AlarmBenchmark() {}

  static List<Figure> measure() {
    var benchmark = new AlarmBenchmark();
    GpuSuite.each(GpuSuite.SAMPLES, (compiler, survey) -> benchmark.add(compiler, survey, true));
    GpuSuite.each(GpuSuite.OTHERS, (compiler, survey) -> benchmark.add(compiler, survey, false));
    return benchmark.figures();
  }

  private void add(KernelCompiler compiler, Survey survey, boolean sample) {
    Unit unit = survey.unit();
    Job job = Job.silent();
    Set<String> plain = flaggedByLlvm(compiler, unit.irFile());
    Set<String> inferred =
        flaggedByLlvm(
            compiler,
            compiler.opt(
                compiler.opt(unit.irFile(), List.of("-nvptx-lower-args"), job),
                List.of("-passes=infer-address-spaces"),
                job));
    for (Survey.Run run : survey.simulate(new Simulator.Mode(true, false), job)) {
      Kernel kernel = run.kernel();
      var basic =
          new Uniformity(
              unit,
              survey.spaces(),
              kernel.body(),
              kernel.anyBlock().threads(),
              Uniformity.Rules.BASIC);
      kernels++;
      for (Body body : kernel.bodies()) {
        for (Instruction branch :
            body.reached()
                .filter(
                    each -> each.decides() && run.profile().of(body, each.block()).executions() > 0)
                .toList()) {
          boolean diverged = run.profile().of(body, branch.block()).divergences() > 0;
          String key = body.code().symbol() + " " + branch.block();
          outcomes.add(new Outcome(OURS, sample, kernel.diverges(body, branch), diverged));
          outcomes.add(
              new Outcome(
                  "Hotloop, for any block",
                  sample,
                  kernel.anyBlock().diverges(body, branch),
                  diverged));
          outcomes.add(
              new Outcome("The 2011 rules", sample, basic.diverges(body, branch), diverged));
          outcomes.add(new Outcome("LLVM", sample, plain.contains(key), diverged));
          outcomes.add(new Outcome(LLVM, sample, inferred.contains(key), diverged));
        }
      }
    }
  }

  /** Each as its function's symbol and its block's number. */
  private static Set<String> flaggedByLlvm(KernelCompiler compiler, Path ir) {
    String printed =
        Processes.run(
                compiler
                    .toolchain()
                    .command(
                        Tool.OPT, "-passes=print<uniformity>", "-disable-output", ir.toString()),
                Job.silent())
            .orFail(HotloopException.Kind.PROGRAM_FAILED, "opt failed.", "")
            .stderr();
    var flagged = new HashSet<String>();
    String function = "";
    int block = -1;
    String before = "";
    for (String line : printed.lines().toList()) {
      if (line.startsWith("UniformityInfo for function")) {
        function = line.replaceFirst(".*?'(.*)'.*", "$1");
        block = -1;
      } else if (line.startsWith("BLOCK ")) {
        block++;
      } else if (before.equals("TERMINATORS") && line.contains("DIVERGENT")) {
        flagged.add(function + " " + block);
      }
      before = line;
    }
    return flagged;
  }

  private long count(String analysis, boolean flagged, boolean diverged) {
    return outcomes.stream()
        .filter(each ->
            each.analysis().equals(analysis)
                && each.flagged() == flagged
                && each.diverged() == diverged)
        .count();
  }

  private List<Figure> figures() {
    List<Outcome> ours = outcomes.stream().filter(each -> each.analysis().equals(OURS)).toList();
    var figures =
        new ArrayList<>(
            List.of(
                Figure.informing(
                    "Executed branches in " + kernels + " kernels", "" + ours.size())));
    figures.add(Figure.informing("  flagged: diverged, not; unflagged: diverged, not", ""));
    outcomes.stream()
        .map(Outcome::analysis)
        .distinct()
        .forEach(analysis ->
            figures.add(
                Figure.informing(
                    "  " + analysis,
                    "%d %d %d %d"
                        .formatted(
                            count(analysis, true, true),
                            count(analysis, true, false),
                            count(analysis, false, true),
                            count(analysis, false, false)))));
    double alarms = count(OURS, true, false);
    double fewer = 1 - alarms / count(LLVM, true, false);
    double withoutSamples =
        ours.stream()
            .filter(each -> !each.sample())
            .mapToInt(each -> each.flagged() && !each.diverged() ? 1 : 0)
            .average()
            .orElseThrow();
    figures.add(
        new Figure(
            "Branches called uniform that diverged",
            "" + count(OURS, false, true),
            "none",
            count(OURS, false, true) == 0));
    figures.add(
        new Figure(
            "False alarms, of executed branches",
            Formats.percent(alarms / ours.size()),
            "at most 20%",
            alarms <= 0.2 * ours.size()));
    figures.add(Figure.informing("  without the samples", Formats.percent(withoutSamples)));
    figures.add(
        new Figure(
            "  fewer than LLVM's with address spaces inferred",
            Formats.percent(fewer),
            "at least 25%",
            fewer >= 0.25));
    return figures;
  }
}
