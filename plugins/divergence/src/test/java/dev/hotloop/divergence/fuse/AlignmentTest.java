package dev.hotloop.divergence.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AlignmentTest {
  private static final List<String> X = List.of("load", "mul", "div", "store");
  private static final List<String> Y = List.of("load", "div", "add", "store");

  /** The cost of each instruction, less its selects. */
  private static final Map<String, Double> GAINS =
      Map.of("load", 10.0 - 1, "div", 8.0 - 2, "store", 10.0 - 2);

  private static Alignment align(double guard, double loose) {
    return Alignment.of(
        X.size(),
        Y.size(),
        new Alignment.Scores() {
          @Override
          public double paired(int left, int right) {
            return X.get(left).equals(Y.get(right)) ? GAINS.get(X.get(left)) : Alignment.NEVER;
          }

          @Override
          public double loose(int left, int right) {
            return left == 1 || right == 2 ? loose : Alignment.NEVER;
          }

          @Override
          public double guard() {
            return -guard;
          }
        });
  }

  private static String kinds(Alignment alignment) {
    return alignment.moves().stream()
        .map(move -> move.kind().name().substring(0, 1))
        .collect(Collectors.joining());
  }

  @Test
  void cheapGuardsPairAllThatMatches() {
    assertThat(align(2, Alignment.NEVER).gain()).isEqualTo(19);
    assertThat(kinds(align(2, Alignment.NEVER))).isEqualTo("PGPGP");
  }

  @Test
  void aDearGuardIsPaidOnce() {
    assertThat(align(10, Alignment.NEVER).gain()).isEqualTo(7);
    assertThat(kinds(align(10, Alignment.NEVER))).isEqualTo("PGGGGP");
  }

  @Test
  void harmlessInstructionsNeedNoGuard() {
    assertThat(align(10, -1).gain()).isEqualTo(21);
    assertThat(kinds(align(10, -1))).isEqualTo("PLPLP");
  }
}
