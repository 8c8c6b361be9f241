package dev.hotloop.core.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** A {@link Race} for a timer that takes its runs in batches, such as one on a GPU. */
public final class BatchRace {
  private static final int PAIRS = 24;

  /** The speed-up is A's time over B's. */
  public record Result(
      Verdict verdict, double speedup, Interval interval, double secondsA, double secondsB) {}

  private BatchRace() {}

  /** The timer runs the sides in the order given, and returns the seconds of each run. */
  public static Result of(Function<List<Comparison.Side>, List<Double>> timer) {
    Race.Outcome outcome = race(PAIRS, timer);
    return new Result(
        outcome.verdict(),
        outcome.speedup(),
        outcome.interval(),
        outcome.a().seconds(),
        outcome.b().seconds());
  }

  /** The same with an even number of pairs, for a timer that checks the runs itself. */
  public static Comparison compare(
      int pairs, boolean checked, Function<List<Comparison.Side>, List<Double>> timer) {
    Race.Outcome outcome = race(pairs, timer);
    return new Comparison(
        outcome.verdict(),
        outcome.speedup(),
        outcome.interval(),
        outcome.a(),
        outcome.b(),
        checked,
        false,
        null,
        List.of());
  }

  private static Race.Outcome race(int pairs, Function<List<Comparison.Side>, List<Double>> timer) {
    var random = new Random();
    return Race.judge(heat(pairs, timer, random), () -> heat(pairs, timer, random));
  }

  private static Race.Heat heat(
      int pairs, Function<List<Comparison.Side>, List<Double>> timer, Random random) {
    var order = new ArrayList<Comparison.Side>();
    while (order.size() < 2 * pairs) {
      List<Comparison.Side> pair = List.of(Comparison.Side.values());
      pair = random.nextBoolean() ? pair : pair.reversed();
      order.addAll(pair);
      order.addAll(pair.reversed());
    }
    List<Double> seconds = timer.apply(order);
    var a = new ArrayList<Double>();
    var b = new ArrayList<Double>();
    for (int run = 0; run < order.size(); run++) {
      (order.get(run) == Comparison.Side.A ? a : b).add(seconds.get(run));
    }
    return Race.Heat.of(a, b);
  }
}
