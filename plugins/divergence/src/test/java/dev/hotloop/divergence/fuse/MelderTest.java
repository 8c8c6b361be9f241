package dev.hotloop.divergence.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.job.Job;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.testing.Bench;
import dev.hotloop.divergence.testing.RandomKernels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every plan must keep a kernel's meaning, whether or not it pays. */
class MelderTest {
  private static final int KERNELS = 24;

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomArmsGiveTheSameBuffersOnceFused(int seed) {
    Bench.of(
            folder,
            "k.cl",
            RandomKernels.twins(seed, KERNELS),
            RandomKernels.launches(seed, KERNELS))
        .survey(
            0,
            (compiler, compiled) -> {
              Job job = Job.silent();
              List<Survey.Run> expected = compiled.simulate(Fuser.MODE, job);
              Survey survey =
                  compiled.of(
                      compiler.reread(
                          compiled.unit(), Fuser.regularized(compiler, compiled.unit(), job), job));
              var plans = new ArrayList<Plan>();
              Site.in(survey, List.of()).stream()
                  .flatMap(site -> site.copies().stream())
                  .map(Candidate::plan)
                  .filter(plan -> plan != null && plans.stream().allMatch(plan::isApartFrom))
                  .forEach(plans::add);
              assertThat(plans)
                  .anyMatch(plan -> plan.twins().size() > 2)
                  .anyMatch(plan -> !plan.whole());
              assertThat(
                      plans.stream()
                          .flatMap(plan -> plan.twins().stream())
                          .flatMap(twin -> twin.moves().stream())
                          .map(Move::kind))
                  .contains(Move.Kind.values());

              var request =
                  new MeldRequest(
                      compiler.toolchain().libLlvm().toString(),
                      survey.unit().irFile().toString(),
                      compiler.newFile(".ll").toString(),
                      plans);
              Path fused = Path.of(compiler.worker().call(request, job));
              // The optimiser acts on any flag that no longer holds.
              for (Path ir : List.of(fused, compiler.opt(fused, List.of("-O3"), job))) {
                List<Survey.Run> runs =
                    survey.of(compiler.reread(survey.unit(), ir, job)).simulate(Fuser.MODE, job);
                for (int i = 0; i < runs.size(); i++) {
                  assertThat(
                          Layout.firstDifference(
                              expected.get(i).profile().contents(),
                              runs.get(i).profile().contents()))
                      .as(runs.get(i).kernel().name())
                      .isEmpty();
                }
              }
            });
  }
}
