package dev.hotloop.tiling.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.tiling.Fixtures;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.Shape;
import dev.hotloop.tiling.poly.Analysis;
import dev.hotloop.tiling.search.Study;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelTest {
  private static final NativeWorker WORKER = new NativeWorker();
  private static final Analysis ANALYSIS = new Analysis(WORKER, Job.silent());

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    WORKER.close();
  }

  @Test
  void theChanceOfAnEvictionIsBinomial() {
    assertThat(Capacity.evictionChance(4, 2, 3)).isCloseTo(0.15625, within(1e-12));
    assertThat(Capacity.evictionChance(64, 8, 512)).isCloseTo(0.548, within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({
    "8, 0.01, 188",
    "8, 0.05, 256",
    "8, 0.1, 299",
    "8, 0.2, 357",
    "8, 0.4, 447",
    "1, 0.05, 26",
    "512, 0.05, 511"
  })
  void theEffectiveCapacityFollowsTheTolerance(int ways, double tolerance, long lines) {
    assertThat(Capacity.lines(new Machine.Cache(32 << 10, ways, 64, 0, 0), tolerance))
        .isEqualTo(lines);
  }

  @Test
  void fusionFetchesThreeArraysInPlaceOfFive() {
    Study study =
        study(
            "for (int i = 0; i < n; i++) b[i] = 2 * a[i];\nfor (int i = 0; i < n; i++) c[i] = a[i] + b[i];",
            1 << 20);
    Plan fused = Plan.untiled(shape(study, "in one body"));

    assertThat(study.predict(study.asWritten()).misses().get(1))
        .isCloseTo(5 * 131072, within(10.0));
    assertThat(study.predict(fused).misses().get(1)).isCloseTo(3 * 131072, within(10.0));
    Model model = study.model(Tolerances.usual(Fixtures.MACHINE));
    assertThat(Reuse.between(model, study.asWritten(), 64))
        .extracting(Reuse::level)
        .containsOnly(2);
    assertThat(Reuse.between(model, fused, 64)).extracting(Reuse::level).containsOnly(0);
  }

  @Test
  void aSumIsNotFusedWithTheLoopThatDividesByIt() {
    Study study =
        study(
            "double sum = 0;\nfor (int i = 0; i < n; i++) sum += a[i];\nfor (int i = 0; i < n; i++) a[i] /= sum;",
            1 << 20);

    assertThat(study.orders().others()).allSatisfy(shape -> assertThat(shape.bands()).isEmpty());
    assertThat(study.orders().hindrance().describe()).contains("Line 3", "`sum`", "line 4");
  }

  @Test
  void aConsumerOfTheNextElementIsShifted() {
    Study study =
        study(
            "for (int i = 0; i < n; i++) b[i] = a[i];\nfor (int i = 0; i < n - 1; i++) c[i] = b[i + 1];",
            1 << 20);
    Plan fused = Plan.untiled(shape(study, "in one body"));

    assertThat(
            Stream.of(0, 1)
                .map(statement ->
                    fused.order(statement).stream()
                        .filter(Dimension.Scan.class::isInstance)
                        .map(scan -> ((Dimension.Scan) scan).row().constant())
                        .findFirst()
                        .get()))
        .containsExactly(0L, 1L);
  }

  @Test
  void aPitchOfAPowerOfTwoThrashesWhereItsNeighbourFits() {
    String columns = "for (int j = 0; j < n; j++) for (int i = 0; i < 64; i++) a[i * n + j] += 1;";
    Study odd = study(columns, 520);
    Study even = study(columns, 512);

    assertThat(odd.predict(odd.asWritten()).misses().getFirst())
        .isCloseTo(64 * 520 / 8.0, within(70.0));
    assertThat(even.predict(even.asWritten()).misses().getFirst()).isCloseTo(64 * 512, within(1.0));
  }

  @Test
  void aProductGetsTilesAndABlockThatFitsTheRegisters() {
    Study study =
        study(
            "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];",
            1500);
    Plan roomy =
        study.sized(study.orders().others().getFirst(), Tolerances.usual(Fixtures.MACHINE));
    Plan tight = study.sized(roomy.shape(), Tolerances.usual(Fixtures.MACHINE).withRegisters(0.5));

    assertThat(study.predict(roomy).registers()).isBetween(9, study.target().vectorRegisters());
    assertThat(study.predict(tight).registers()).isBetween(1, study.target().vectorRegisters() / 2);
    assertThat(study.predict(roomy).misses().get(1))
        .isLessThan(study.predict(study.asWritten()).misses().get(1) / 10);
  }

  private static Shape shape(Study study, String name) {
    return study.orders().others().stream()
        .filter(shape -> shape.name().contains(name))
        .findFirst()
        .orElseThrow();
  }

  private Study study(String loops, long size) {
    FileNests file =
        Fixtures.read(
            folder,
            "loops.c",
            "void f(int n, double *a, double *b, double *c) {\n" + loops + "\n}\n",
            WORKER);
    Nest nest = file.nests().getFirst();
    return Fixtures.study(
        ANALYSIS, file, nest, Fixtures.found(ANALYSIS.survey(nest, file.target())), size);
  }
}
