package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.kernel.KernelNames;
import dev.hotloop.divergence.kernel.Survey;
import java.util.List;
import java.util.function.BiConsumer;

/** The GPU kernels that are measured, each in a copy of its project. */
final class GpuSuite {
  static final List<String> SAMPLES =
      List.of(
          "sample-projects/gpu-sorting",
          "sample-projects/gpu-kernels",
          "sample-projects/gpu-opencl");
  static final List<String> OTHERS =
      List.of("benchmarks/divergence/cuda", "benchmarks/divergence/opencl");

  private GpuSuite() {}

  /** Visits each unit of some folders of the repository. */
  static void each(List<String> folders, BiConsumer<KernelCompiler, Survey> visitor) {
    for (String folder : folders) {
      try (Scratch copy = Scratch.in(Installation.dataDirectory())) {
        FileTrees.copy(
            Installation.home().resolve(folder),
            copy.directory(),
            file -> !file.endsWith(".hotloop"));
        Project project = ProjectLoader.open(copy.directory());
        try (var compiler = new KernelCompiler(project, Toolchain.discover())) {
          new KernelNames(project, compiler.units(Job.silent()))
              .assign(null)
              .forEach((unit, launches) ->
                  visitor.accept(compiler, new Survey(unit, launches, Survey.Settings.DEFAULT)));
        }
      }
    }
  }

  static String name(Kernel kernel) {
    return kernel.name() + (kernel.unit().dialect() == Unit.Dialect.OPENCL ? " (OpenCL)" : "");
  }

  static double geometricMean(List<Double> values) {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElse(0));
  }
}
