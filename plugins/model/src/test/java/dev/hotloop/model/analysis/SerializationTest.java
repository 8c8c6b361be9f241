package dev.hotloop.model.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hotloop.core.job.Job;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.study.Predictor;
import dev.hotloop.model.testing.Models;
import dev.hotloop.model.testing.RandomModels;
import dev.hotloop.model.text.Exports;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SerializationTest {
  private static final String LU =
      """
      param N, P, M
      resource cpu[P], memory(M)
      main = seq (n = N - 1, 1, -1) par (p = 0, P - 1) seq (j = 0, n - 1) if (j mod P == p) seq (i = 1, n) { use(memory, 2); use(cpu[p], 4) }
      """;

  @ParameterizedTest
  @CsvSource({"1, 40, 40", "2, 40, 41", "4, 40, 43", "8, 80, 83"})
  void theMachineRepairModel(int clients, double time, double simulated) {
    Compiled repair =
        Models.compile(
            "param P, N\nresource s(1)\nmain = par (p = 1, P) seq (i = 1, N) { delay(3); use(s, 1) }");
    double[] values = {clients, 10};
    assertThat(Models.time(repair, Compiled.Bound.LOWER, values)).isEqualTo(time);
    assertThat(Simulator.time(repair.model(), values, Job.silent())).isEqualTo(simulated);
    assertThat(Exports.line(repair.formula(Compiled.Bound.LOWER), repair.model()))
        .isEqualTo("N * max(4, P)");
    assertThat(new Predictor(repair, false).saturation(values)).hasValue(4);
    assertThat(repair.shares(values).getFirst().name())
        .isEqualTo(clients < 4 ? Compiled.CRITICAL_PATH : "s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          par (i = 1, 4) use(x, 1); par (i = 1, 4) use(y, 1) # 8    # 2 # 8
          par (i = 1, 5) use(pool, 1)                        # 1.25 # 1 # 2
          par (i = 1, 5) use(array[i], 1)                    # 2    # 1 # 2
          delay(3) || delay(4); if (1 > 2) delay(100)        # 4    # 4 # 4
          """)
  void smallModels(String main, double time, double criticalPath, double simulated) {
    Compiled compiled = Models.compile("resource x, y, pool(4), array[4]\nmain = " + main);
    assertThat(Models.time(compiled, Compiled.Bound.LOWER)).isEqualTo(time);
    assertThat(Models.time(compiled, Compiled.Bound.CONTENTION_FREE)).isEqualTo(criticalPath);
    assertThat(Simulator.time(compiled.model(), new double[0], Job.silent())).isEqualTo(simulated);
  }

  @ParameterizedTest
  @CsvSource({"4, 68", "2, 102", "1, 180"})
  void luFactorisation(int processors, double time) {
    assertThat(Models.time(Models.compile(LU), Compiled.Bound.LOWER, 5, processors, 1))
        .isEqualTo(time);
  }

  @Test
  void luIsExactAtABillionWithLittleEffort() {
    Compiled lu = Models.compile(LU);
    double n = 1e9;
    for (int processors : List.of(1, 4)) {
      Formula.Value time =
          lu.time(Compiled.Bound.LOWER, new double[] {n, processors, 1}, Formula.Effort.QUICK);
      assertThat(time.exact()).isTrue();
      assertThat(time.number())
          .isCloseTo(
              (processors == 1 ? 6 : 2) * (n - 1) * n * (2 * n - 1) / 6, withinPercentage(1e-10));
    }
  }

  @Test
  void sizesThatTheFormulaDoesNotCoverAreStillRight() {
    Compiled compiled =
        Models.compile(
            "param N\nmain = { delay(5); seq (i = 3, N) delay(i); par (i = 1, N) delay(100) }");
    assertThat(
            DoubleStream.of(0, 1, 2, 3.5, 4)
                .map(n -> Models.time(compiled, Compiled.Bound.LOWER, n)))
        .containsExactly(5.0, 105.0, 105.0, 108.0, 112.0);
  }

  @Test
  void aProbabilityWeighsItsArms() {
    Compiled compiled =
        Models.compile("param odds\nmain = seq (i = 1, 2000) if (odds) delay(3) else delay(1)");
    assertThat(Models.time(compiled, Compiled.Bound.LOWER, 0.25)).isEqualTo(3000);
    assertThat(Simulator.time(compiled.model(), new double[] {0.25}, Job.silent()))
        .isCloseTo(3000, withinPercentage(1));
    assertThatThrownBy(() -> compiled.check(new double[] {2}, _ -> true))
        .hasMessageStartingWith("test.pam:2:30: A probability");
  }

  @Test
  void theSimulatedTimeOfRandomModelsLiesBetweenTheBounds() {
    int contended = 0;
    for (int seed = 0; seed < Integer.getInteger("seeds", 150); seed++) {
      String text = RandomModels.model(seed);
      Compiled compiled = Models.compile(text);
      for (double[] values : new double[][] {{1, 1}, {5, 2}, {3, 4}, {6, 5}}) {
        double simulated = Simulator.time(compiled.model(), values, Job.silent());
        double lower = Models.time(compiled, Compiled.Bound.LOWER, values);
        double free = Models.time(compiled, Compiled.Bound.CONTENTION_FREE, values);
        assertThat(simulated)
            .as("%d at %s: %s", seed, Arrays.toString(values), text)
            .isBetween(lower - 1e-6, Models.time(compiled, Compiled.Bound.UPPER, values) + 1e-6);
        assertThat(lower).isGreaterThanOrEqualTo(free - 1e-6);
        contended += lower > free + 1e-6 ? 1 : 0;
      }
    }
    assertThat(contended).isGreaterThan(50);
  }
}
