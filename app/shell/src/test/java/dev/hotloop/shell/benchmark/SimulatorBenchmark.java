package dev.hotloop.shell.benchmark;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.fuse.Fuser;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.run.Profile;
import dev.hotloop.divergence.run.Simulator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The simulator beside Oclgrind, beside PoCL's results, and beside itself without the analysis. */
final class SimulatorBenchmark {
  private SimulatorBenchmark() {}

  static List<Figure> measure(int repeats) {
    var overOclgrind = new ArrayList<Double>();
    var overEveryLane = new ArrayList<Double>();
    var differing = new ArrayList<String>();
    GpuSuite.each(
        Stream.concat(GpuSuite.OTHERS.stream(), GpuSuite.SAMPLES.stream()).toList(),
        (compiler, survey) -> {
          for (Kernel kernel : survey.kernels()) {
            KernelLaunch launch = kernel.launches().getFirst();
            var once = new ArrayList<Double>();
            var everyLane = new ArrayList<Double>();
            for (int repeat = 0; repeat < repeats; repeat++) {
              once.add(seconds(kernel, launch, false));
              everyLane.add(seconds(kernel, launch, true));
            }
            overEveryLane.add(Figure.median(everyLane) / Figure.median(once));
            if (kernel.unit().dialect() == Unit.Dialect.OPENCL) {
              overOclgrind.add(
                  OpenClRun.onOclgrind(compiler, kernel, launch).seconds() / once.getFirst());
              Profile profile = kernel.simulate(launch, Fuser.MODE, Job.silent());
              Layout.firstDifference(
                      OpenClRun.onPocl(compiler, kernel, launch).buffers(), profile.contents())
                  .ifPresent(_ -> differing.add(kernel.name()));
            }
          }
        });
    double mean = GpuSuite.geometricMean(overOclgrind);
    return List.of(
        new Figure(
            "The simulator against Oclgrind, " + overOclgrind.size() + " kernels",
            times(mean),
            "at least 5x",
            mean >= 5),
        Figure.informing("  the least", times(Collections.min(overOclgrind))),
        Figure.informing(
            "Computing uniform values once, " + overEveryLane.size() + " kernels",
            times(GpuSuite.geometricMean(overEveryLane))),
        Figure.informing("  the most", times(Collections.max(overEveryLane))),
        Figure.informing(
            "Kernels whose buffers differ from PoCL's",
            differing.isEmpty() ? "none" : String.join(", ", differing)));
  }

  /** With filling the buffers and preparing the code. */
  private static double seconds(Kernel kernel, KernelLaunch launch, boolean everyLane) {
    long start = System.nanoTime();
    kernel.simulate(launch, new Simulator.Mode(everyLane, false), Job.silent());
    return Figure.secondsSince(start);
  }

  private static String times(double ratio) {
    return Formats.ratio(ratio) + "x";
  }
}
