package dev.hotloop.tuning.train.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.tuning.train.Series;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RanksTest {
  @Test
  void correlationsAllowForTies() {
    double[] first = {12, 2, 1, 12, 2};
    double[] second = {1, 4, 7, 1, 0};
    assertThat(Ranks.kendall(first, second)).isCloseTo(-4 / Math.sqrt(8 * 9), within(1e-12));
    assertThat(Ranks.spearman(new double[] {1, 2, 3, 4, 5}, new double[] {5, 6, 7, 8, 7}))
        .isCloseTo(8 / Math.sqrt(95), within(1e-12));
    assertThat(Ranks.kendall(new double[5], second)).isZero();
    assertThat(Ranks.spearman(new double[5], second)).isZero();
  }

  @Test
  void scoresAreThoseOfTheFirstPicks() {
    double[] order = {0, -1, -0.9, -0.8, -0.7, -0.6, 1};
    Scores scores =
        Scores.of(
            "test",
            List.of(
                Guess.alike(series(1, 0.5, 1, 1, 1, 0.4, 0.25), order, 0.2),
                Guess.alike(series(1, 1.25, 1, 1, 1, 1, 2), order, 0.2)));
    assertThat(scores.top1Regret().mean()).isCloseTo((1 + 0.25) / 2, within(1e-9));
    assertThat(scores.top5Regret().median()).isCloseTo(0.6 / 2, within(1e-9));
    assertThat(scores.topPickSpeedup()).isCloseTo(Math.sqrt(2 * 0.8), within(1e-9));
    assertThat(scores.worstPickSpeedup()).isCloseTo(0.8, within(1e-9));
    assertThat(scores.coverage()).isEqualTo(3 / 12.0);
  }

  private static Series series(double... times) {
    return new Series(
        "a/b",
        "p",
        "19",
        List.of(),
        new float[0][],
        Arrays.stream(times).map(Math::log).toArray(),
        0);
  }
}
