package dev.hotloop.tuning.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Shrinking against a table of times, so that the right answer is known. */
class ShrinkerTest {
  private static final SearchSpace SPACE = SearchSpace.read(TestProjects.TOOLCHAIN, Job.silent());
  private static final String UNROLL = "-unroll-max-count=4";
  private static final String INLINE = "-inline-threshold=500";
  private static final String SLP = "-slp-threshold=5";
  private static final String IDLE = "-unswitch-threshold=0";

  private record Table(ToDoubleFunction<List<String>> seconds) implements Pricing {
    @Override
    public Provenance provenance() {
      return Provenance.MEASURED;
    }

    @Override
    public String code(Optimization list) {
      return list.optOptions().stream()
          .filter(option -> !option.equals(IDLE))
          .sorted()
          .toList()
          .toString();
    }

    @Override
    public Map<Optimization, Double> against(Optimization holder, List<Optimization> rivals) {
      return rivals.stream()
          .collect(
              Collectors.toMap(
                  rival -> rival,
                  rival ->
                      seconds.applyAsDouble(rival.optOptions())
                          / seconds.applyAsDouble(holder.optOptions())));
    }
  }

  private static TuneResult.Winner shrink(ToDoubleFunction<List<String>> seconds) {
    var all = new Optimization("default<O3>", List.of(UNROLL, INLINE, SLP, IDLE), List.of());
    return new Shrinker(SPACE, new Table(seconds), () -> true).shrink("main.c", all);
  }

  @Test
  void keepsWhatMattersAndPricesIt() {
    TuneResult.Winner winner =
        shrink(
            options -> (options.contains(UNROLL) ? 1 : 2) * (options.contains(INLINE) ? 1 : 1.25));
    assertThat(winner.optimization().optOptions()).containsExactlyInAnyOrder(UNROLL, INLINE);
    assertThat(winner.changes())
        .extracting(TuneResult.Contribution::change)
        .containsExactly(UNROLL, INLINE);
    assertThat(winner.changes())
        .extracting(TuneResult.Contribution::factor)
        .containsExactly(2.0, 1.25);
  }

  @Test
  void ofTwoChangesThatStandInForEachOtherOneStays() {
    TuneResult.Winner winner =
        shrink(options -> options.contains(UNROLL) || options.contains(INLINE) ? 1 : 3);
    assertThat(winner.optimization().optOptions()).hasSize(1).containsAnyOf(UNROLL, INLINE);
    assertThat(winner.changes().getFirst().factor()).isEqualTo(3);
  }
}
