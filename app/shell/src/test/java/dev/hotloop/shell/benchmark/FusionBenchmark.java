package dev.hotloop.shell.benchmark;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.fuse.Decision;
import dev.hotloop.divergence.fuse.Fuser;
import dev.hotloop.divergence.kernel.Survey;
import java.util.ArrayList;
import java.util.List;

/** The warp instructions of every kernel before and after fusion. */
final class FusionBenchmark {
  private FusionBenchmark() {}

  static List<Figure> measure() {
    var figures = new ArrayList<Figure>();
    double samples = cut(GpuSuite.SAMPLES, true, figures);
    figures.add(
        new Figure(
            "Cut on the samples that were fused, geometric mean",
            Formats.percent(samples),
            "at least 10%",
            samples >= 0.1));
    figures.add(
        Figure.informing(
            "Cut on the other kernels that were fused",
            Formats.percent(cut(GpuSuite.OTHERS, false, figures))));
    return figures;
  }

  private static double cut(List<String> folders, boolean listAll, List<Figure> figures) {
    var ratios = new ArrayList<Double>();
    GpuSuite.each(
        folders,
        (compiler, survey) -> {
          Fuser.Outcome outcome =
              Fuser.fuse(
                  compiler,
                  new Fuser.Version(survey, survey.simulate(Fuser.MODE, Job.silent())),
                  Job.silent());
          for (int i = 0; i < outcome.baseline().size(); i++) {
            Survey.Run run = outcome.fused().runs().get(i);
            List<Decision.Status> statuses =
                outcome.decisions().stream()
                    .filter(each -> each.site().kernels().contains(run.kernel().name()))
                    .map(Decision::status)
                    .distinct()
                    .toList();
            String name =
                "  "
                    + GpuSuite.name(run.kernel())
                    + ", "
                    + Formats.exact(outcome.baseline().get(i));
            if (statuses.contains(Decision.Status.FUSED)) {
              ratios.add((double) run.profile().issued() / outcome.baseline().get(i));
              figures.add(
                  Figure.informing(
                      name + " to " + Formats.exact(run.profile().issued()),
                      Formats.percent(1 - ratios.getLast())));
            } else if (listAll) {
              figures.add(
                  Figure.informing(
                      name, statuses.isEmpty() ? "no two arms" : statuses.getFirst().label()));
            }
          }
        });
    return 1 - GpuSuite.geometricMean(ratios);
  }
}
