package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Batch;
import dev.hotloop.core.measure.Batches;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.testing.TestSlurm;
import dev.hotloop.core.text.Formats;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What sending trials to Slurm costs the process that sends them. The one node is this machine. */
final class ClusterBenchmark {
  private static final int TRIALS = 10_000;
  private static final int BATCH = 500;

  private ClusterBenchmark() {}

  static List<Figure> measure() throws IOException {
    try (var slurm = new TestSlurm();
        Scratch folder = Scratch.in(Installation.dataDirectory())) {
      Project project =
          ProjectLoader.open(
              TestProjects.write(
                  folder.resolve("main.c"),
                  "#include <stdio.h>\nint main(void) { puts(\"done\"); }\n"));
      var target =
          new Target("cluster", new Target.Slurm(TestSlurm.PARTITION, 1, List.of()), "", "");
      try (Workspace workspace =
          Workspaces.open(
              project, target, slurm.toolchain(), new Services(List.of()), Job.silent())) {
        Build baseline = workspace.builder().build(Variant.BASELINE, Job.silent());
        var heaps = new ArrayList<Long>();
        long timed = 0;
        double cpu = Figure.cpuSeconds();
        for (int first = 0; first < TRIALS; first += BATCH) {
          Map<String, Path> trials =
              IntStream.range(first, first + BATCH)
                  .boxed()
                  .collect(Collectors.toMap(String::valueOf, _ -> baseline.executable()));
          try (Batch batch =
              workspace
                  .measurer()
                  .batches()
                  .orElseThrow()
                  .prepare(
                      new Batches.Order("benchmark", baseline, trials, 1, 2.5, 0.01),
                      Job.silent())) {
            timed +=
                batch.await(() -> true, Job.silent()).runs().values().stream()
                    .filter(runs -> runs.getFirst() instanceof Referee.Timed)
                    .count();
          }
          System.gc();
          heaps.add(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        }
        return List.of(
            new Figure(
                "Trials checked and timed through Slurm", "" + timed, "" + TRIALS, timed == TRIALS),
            Figure.informing("  live heap after 1,000", (heaps.get(1) >> 10) + " KB"),
            new Figure(
                "  live heap after all",
                (heaps.getLast() >> 10) + " KB",
                "at most 1 MB more",
                heaps.getLast() - heaps.get(1) < 1 << 20),
            Figure.informing(
                "  this process's CPU time for each",
                Formats.seconds((Figure.cpuSeconds() - cpu) / TRIALS)));
      }
    }
  }
}
