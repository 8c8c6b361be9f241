package dev.hotloop.shell.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.kernel.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the time of the divergence analysis grows with a kernel's length. */
final class UniformityBenchmark {
  /**
   * About 25 instructions: thread indexes, a divergent loop, nested branches and values that they
   * merge.
   */
  private static final String STAGE =
      """
      for (int j = tid + %1$d; j < a; j += step) b += in[j] * a;
      if (tid / 32 + %1$d < n) { if (b & 1) out[tid + %1$d] = b; else a = out[b] ^ n; }
      """;

  private UniformityBenchmark() {}

  static List<Figure> measure() {
    var figures = new ArrayList<Figure>();
    for (int stages : List.of(350, 700, 1400)) {
      try (Scratch folder = Scratch.in(Installation.dataDirectory())) {
        String source =
            "__kernel void k(__global volatile int *out, __global int *in, int n, int step) {\nint tid = get_local_id(0), a = n, b = 0;\n"
                + IntStream.range(0, stages)
                    .mapToObj(STAGE::formatted)
                    .collect(Collectors.joining())
                + "}\n";
        FileTrees.writeWhole(folder.resolve("k.cl"), source.getBytes(UTF_8));
        try (var compiler =
            new KernelCompiler(ProjectLoader.open(folder.resolve("k.cl")), Toolchain.discover())) {
          Unit unit = compiler.units(Job.silent()).getFirst();
          long start = System.nanoTime();
          var _ =
              new Survey(
                  unit,
                  Map.of("k", List.of(new KernelLaunch("k", List.of(1), List.of(256), List.of()))),
                  Survey.Settings.DEFAULT);
          double seconds = Figure.secondsSince(start);
          int count = unit.kernels().getFirst().code().instructions().size();
          figures.add(
              Figure.seconds(
                  "Divergence analysis of " + Formats.exact((long) count) + " instructions",
                  seconds,
                  count / 10_000.0));
        }
      }
    }
    return figures;
  }
}
