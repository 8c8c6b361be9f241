package dev.hotloop.divergence.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.job.Job;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.run.Profile;
import dev.hotloop.divergence.run.Simulator;
import dev.hotloop.divergence.testing.Bench;
import dev.hotloop.divergence.testing.RandomKernels;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * No branch that is called uniform may diverge in a simulation that owes nothing to the analysis.
 */
class SoundnessTest {
  private static final int SEEDS = Integer.getInteger("seeds", 2);
  private static final int KERNELS = 30;

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, SEEDS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gpu-sorting", "gpu-kernels", "gpu-opencl"})
  void onTheSamples(String sample) {
    assertThat(check(Bench.copyOf("sample-projects/" + sample, folder), 32)).isPositive();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onOptimisedRandomKernels(int seed) {
    Bench bench =
        Bench.of(
            folder,
            "k.cl",
            RandomKernels.tangled(seed, KERNELS),
            RandomKernels.launches(seed, KERNELS));
    assertThat(check(bench, seed % 2 == 0 ? 64 : 32)).isGreaterThan(10);
  }

  /** Unoptimised code keeps the jumps into loops, and the sums that the optimiser would cancel. */
  @ParameterizedTest
  @MethodSource("seeds")
  void onRandomKernelsAsWritten(int seed) {
    Bench source = Bench.of(folder, "k.cl", RandomKernels.tangled(-seed, KERNELS), "");
    String ir =
        source.emit(
            "k.cl",
            "-O0",
            seed % 2 == 0 ? "--target=amdgcn-amd-amdhsa" : "--target=nvptx64-nvidia-nvcl");
    assertThat(check(Bench.of(folder, "k.ll", ir, RandomKernels.launches(seed, KERNELS)), 0))
        .isGreaterThan(10);
  }

  /** Returns how many uniform branches ran. */
  private static long check(Bench bench, int width) {
    var uniform = new AtomicLong();
    bench.survey(
        width,
        (_, survey) -> {
          for (Survey.Run run : survey.simulate(new Simulator.Mode(true, true), Job.silent())) {
            Kernel kernel = run.kernel();
            for (Body body : kernel.bodies()) {
              for (Instruction branch : body.reached().filter(Instruction::decides).toList()) {
                Profile.Counts counts = run.profile().of(body, branch.block());
                if (!kernel.diverges(body, branch) || !kernel.anyBlock().diverges(body, branch)) {
                  assertThat(counts.divergences())
                      .as("%s in %s", kernel.unit().location(body, branch), kernel.name())
                      .isZero();
                  uniform.addAndGet(Math.min(1, counts.executions()));
                }
              }
            }
            // A value that is wrongly called uniform shows here, even if no branch depends on it.
            Profile once =
                kernel.simulate(run.launch(), new Simulator.Mode(false, false), Job.silent());
            assertThat(Layout.firstDifference(run.profile().contents(), once.contents()))
                .as(kernel.name())
                .isEmpty();
            assertThat(once.issued()).isEqualTo(run.profile().issued());
          }
        });
    return uniform.get();
  }
}
