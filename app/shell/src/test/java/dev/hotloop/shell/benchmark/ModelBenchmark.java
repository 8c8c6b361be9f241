package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Sample;
import dev.hotloop.core.text.Formats;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.analysis.Simulator;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.study.ModelRequest;
import dev.hotloop.model.study.ModelResult;
import dev.hotloop.model.study.Modeller;
import dev.hotloop.model.study.Predictor;
import dev.hotloop.model.study.Study;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The performance models of the sample's kernels, against runs and against the simulator. */
final class ModelBenchmark {
  /** The first size is the only one that is calibrated; the last has ten times its work or more. */
  private record Kernel(String name, List<Integer> sizes) {}

  private static final List<Kernel> KERNELS =
      List.of(
          new Kernel("lu_block", List.of(400, 520, 670, 870)),
          new Kernel("lu_cyclic", List.of(400, 520, 670, 870)),
          new Kernel("triad", List.of(1_000_000, 2_200_000, 4_600_000, 10_000_000)),
          new Kernel("histogram", List.of(200_000, 430_000, 930_000, 2_000_000)),
          new Kernel("stencil", List.of(400, 590, 860, 1270)));
  private static final List<Integer> PROCESSORS = List.of(4, 16, 64, 256, 1024);
  private static final int EVALUATIONS = 200;

  private ModelBenchmark() {}

  static List<Figure> accuracy() {
    return inSample(project -> {
      var figures = new ArrayList<Figure>();
      var errors = new ArrayList<Double>();
      var freeErrors = new ArrayList<Double>();
      for (Kernel kernel : KERNELS) {
        var _ =
            study(
                sized(project, kernel, kernel.sizes().getFirst()),
                new ModelRequest(kernel.name(), Map.of(), null, true, false));
        for (int size : kernel.sizes()) {
          for (ModelResult.Measured run :
              study(
                      sized(project, kernel, size),
                      new ModelRequest(kernel.name(), Map.of(), null, false, true))
                  .result()
                  .measured()) {
            double error = run.predicted() / run.seconds() - 1;
            double freeError = run.contentionFree() / run.seconds() - 1;
            // The run that was fitted proves nothing.
            if (size != kernel.sizes().getFirst() || run.threads() > 1) {
              errors.add(Math.abs(error));
              freeErrors.add(Math.abs(freeError));
            }
            figures.add(
                Figure.informing(
                    "  %s, n = %d, P = %d, %s"
                        .formatted(
                            kernel.name(), size, run.threads(), Formats.seconds(run.seconds())),
                    Formats.percent(error) + " / " + Formats.percent(freeError)));
          }
        }
      }
      figures.add(
          new Figure(
              "Median error of " + errors.size() + " predictions",
              Formats.percent(Figure.median(errors)),
              "at most 20%",
              Figure.median(errors) <= 0.2));
      figures.add(
          new Figure(
              "Worst error",
              Formats.percent(Collections.max(errors)),
              "at most 50%",
              Collections.max(errors) <= 0.5));
      figures.add(
          Figure.informing(
              "Without contention, median / worst",
              Formats.percent(Figure.median(freeErrors))
                  + " / "
                  + Formats.percent(Collections.max(freeErrors))));
      return figures;
    });
  }

  /**
   * Each figure is the prediction, then the estimate without contention, over the simulated time.
   */
  static List<Figure> simulated() {
    return inSample(project -> {
      var figures = new ArrayList<Figure>();
      Map<String, Map<String, Double>> cases = new LinkedHashMap<>();
      cases.put("lu_block", Map.of("n", 256.0));
      cases.put("lu_cyclic", Map.of("n", 256.0));
      cases.put("triad", Map.of("n", 1e7));
      cases.put("histogram", Map.of("n", 2e5));
      cases.put("stencil", Map.of("n", 4000.0, "steps", 4.0));
      cases.put("machine-repair.pam", Map.of("N", 100.0));
      cases.put("lu.pam", Map.of("N", 100.0));
      cases.forEach((subject, sizes) -> {
        Study study = study(project, ModelRequest.of(subject, sizes));
        Compiled compiled = study.predictor().compiled();
        for (int count : PROCESSORS) {
          double[] values =
              Predictor.with(study.values(), study.predictor().threads().orElseThrow(), count);
          double simulated = Simulator.time(compiled.model(), values, Job.silent());
          Function<Compiled.Bound, String> ratio =
              bound ->
                  "%.3f"
                      .formatted(
                          compiled.time(bound, values, Formula.Effort.THOROUGH).number()
                              / simulated);
          figures.add(
              Figure.informing(
                  "  %s, P = %d, over simulated".formatted(subject, count),
                  ratio.apply(Compiled.Bound.LOWER)
                      + " / "
                      + ratio.apply(Compiled.Bound.CONTENTION_FREE)));
        }
      });
      return figures;
    });
  }

  /**
   * Every subject is compiled in a copy of its own, so that nothing is cached but the machine's
   * figures.
   */
  static List<Figure> speed() {
    var figures = new ArrayList<Figure>();
    var _ = inSample(project -> study(project, ModelRequest.of("run_stencil", Map.of())));
    for (String subject :
        Stream.concat(KERNELS.stream().map(Kernel::name), Stream.of("machine-repair.pam", "lu.pam"))
            .toList()) {
      Study study =
          inSample(project -> {
            long start = System.nanoTime();
            Study made = study(project, ModelRequest.of(subject, Map.of()));
            figures.add(Figure.seconds("Compiling " + subject, Figure.secondsSince(start), 1));
            return made;
          });
      int size =
          IntStream.range(0, study.values().length)
              .filter(i -> study.result().parameters().get(i).name().equalsIgnoreCase("n"))
              .findFirst()
              .orElseThrow();
      for (double n : new double[] {10, 1e9}) {
        double[] values = Predictor.with(study.values(), size, n);
        var times = new ArrayList<Double>();
        for (int i = 0; i < EVALUATIONS; i++) {
          long start = System.nanoTime();
          var _ = study.predictor().time(values);
          times.add(Figure.secondsSince(start));
        }
        boolean exact =
            study
                .predictor()
                .compiled()
                .time(Compiled.Bound.LOWER, values, Formula.Effort.QUICK)
                .exact();
        figures.add(
            Figure.seconds(
                "  evaluating it at n = " + Formats.exact((long) n) + (exact ? "" : ", sampled"),
                Figure.median(times),
                1e-3));
      }
    }
    return figures;
  }

  private static <T> T inSample(Function<Project, T> work) {
    try (Scratch folder = Scratch.in(Installation.dataDirectory())) {
      return work.apply(
          ProjectLoader.open(
              Sample.named("parallel-models").copyTo(folder.resolve("sample"), Job.silent())));
    }
  }

  private static Project sized(Project project, Kernel kernel, int size) {
    return project.withRun(project.run().withArgs(List.of(kernel.name(), Integer.toString(size))));
  }

  private static Study study(Project project, ModelRequest request) {
    try (Workspace workspace = Workspaces.open(project, new Services(List.of()))) {
      return Modeller.study(workspace, request, Job.silent());
    }
  }
}
