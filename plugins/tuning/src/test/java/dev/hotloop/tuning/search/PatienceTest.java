package dev.hotloop.tuning.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Optimization;
import org.junit.jupiter.api.Test;

class PatienceTest {
  private static final Candidate FIRST = new Candidate("a.c", Optimization.of("default<O2>"));
  private static final Candidate SECOND = new Candidate("a.c", Optimization.of("default<O1>"));

  private double spent;

  @Test
  void whatWasPutOffComesBackInOrderAndWithItsFullTime() {
    var patience = new Patience(0.1, () -> spent);
    patience.putOff(FIRST);
    patience.putOff(SECOND);
    assertThat(patience.holds(FIRST)).isTrue();
    assertThat(patience.due()).isEmpty();

    spent = Patience.HURRIED_SHARE;

    assertThat(patience.seconds()).isEmpty();
    assertThat(patience.due()).contains(FIRST);
    assertThat(patience.due()).contains(SECOND);
    assertThat(patience.due()).isEmpty();
    assertThat(patience.holds(FIRST)).isFalse();
  }

  @Test
  void theWaitFitsTheFileAndGrowsWithEachCandidateThatOutlastsIt() {
    assertThat(new Patience(0.01, () -> 0).seconds()).hasValue(1);
    var patience = new Patience(2, () -> 0);
    assertThat(patience.seconds()).hasValue(10);

    patience.putOff(FIRST);

    assertThat(patience.seconds().orElseThrow()).isGreaterThan(10);
  }
}
