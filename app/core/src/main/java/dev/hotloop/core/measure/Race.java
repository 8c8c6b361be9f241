package dev.hotloop.core.measure;

import dev.hotloop.core.job.Job;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Times two programs in interleaved pairs, and gives the verdict. It knows nothing of processes.
 */
final class Race {
  /** Where code and data happen to lie in memory moves a time by about this much. */
  static final double SMALLEST_EFFECT = 1.01;

  private static final double OBVIOUS_EFFECT = 1.1;
  private static final int FEWEST_PAIRS = 8;
  private static final int MOST_PAIRS = 200;

  /** The speed-up is A's time over B's. */
  record Outcome(Verdict verdict, double speedup, Interval interval, Timing a, Timing b) {}

  record Heat(Estimate speedup, Timing a, Timing b) {
    /** The runs are in pairs, by their positions. */
    static Heat of(List<Double> a, List<Double> b) {
      return new Heat(
          Estimate.of(IntStream.range(0, a.size()).mapToObj(i -> a.get(i) / b.get(i)).toList()),
          timing(a),
          timing(b));
    }

    Verdict verdict() {
      if (!speedup.clears(1) || Math.abs(Math.log(speedup.centre())) < Math.log(SMALLEST_EFFECT)) {
        return Verdict.NO_DIFFERENCE;
      }
      return speedup.centre() > 1 ? Verdict.FASTER : Verdict.SLOWER;
    }

    Outcome as(Verdict verdict, Interval interval) {
      return new Outcome(verdict, speedup.centre(), interval, a, b);
    }
  }

  private final int pairs;
  private final Random random;
  private final Job job;

  /** The number of pairs is fixed beforehand: stopping at a pleasing result would bias it. */
  Race(Duration budget, double secondsPerPair, Random random, Job job) {
    this.pairs =
        Math.clamp((long) (budget.toMillis() / 1e3 / secondsPerPair), FEWEST_PAIRS, MOST_PAIRS)
            / 2
            * 2;
    this.random = random;
    this.job = job;
  }

  Outcome between(DoubleSupplier a, DoubleSupplier b) {
    return judge(heat("Timing", a, b, true), () -> heat("Confirming on fresh runs", a, b, false));
  }

  /** A difference counts only if fresh runs show it again, and only those are then reported. */
  static Outcome judge(Heat first, Supplier<Heat> fresh) {
    if (first.verdict() == Verdict.NO_DIFFERENCE) {
      return first.as(Verdict.NO_DIFFERENCE, first.speedup().interval());
    }
    Heat second = fresh.get();
    Interval interval = second.speedup().interval();
    if (second.verdict() == Verdict.NO_DIFFERENCE || second.verdict() == first.verdict()) {
      return second.as(second.verdict(), interval);
    }
    Interval earlier = first.speedup().interval();
    return second.as(
        Verdict.NO_DIFFERENCE,
        new Interval(
            Math.min(interval.low(), earlier.low()), Math.max(interval.high(), earlier.high())));
  }

  /** For two names of the same code. */
  Outcome alone(DoubleSupplier program) {
    var times = new ArrayList<Double>();
    while (times.size() < pairs) {
      job.progress("Timing", (double) times.size() / pairs);
      times.add(program.getAsDouble());
    }
    Timing timing = timing(times);
    return new Outcome(Verdict.NO_DIFFERENCE, 1, new Interval(1, 1), timing, timing);
  }

  private Heat heat(String title, DoubleSupplier a, DoubleSupplier b, boolean mayEndEarly) {
    var timesA = new ArrayList<Double>();
    var timesB = new ArrayList<Double>();
    var ratios = new ArrayList<Double>();
    boolean aFirst = false;
    while (ratios.size() < pairs) {
      job.progress(title, (double) ratios.size() / pairs);
      // ABBA or BAAB, by lot: drift cancels, and no periodic disturbance favours a side.
      aFirst = ratios.size() % 2 == 0 ? random.nextBoolean() : !aFirst;
      double first = (aFirst ? a : b).getAsDouble();
      double second = (aFirst ? b : a).getAsDouble();
      timesA.add(aFirst ? first : second);
      timesB.add(aFirst ? second : first);
      ratios.add(timesA.getLast() / timesB.getLast());
      if (mayEndEarly
          && ratios.size() == Estimate.FEWEST
          && Estimate.of(ratios).clears(OBVIOUS_EFFECT)) {
        break;
      }
    }
    return Heat.of(timesA, timesB);
  }

  private static Timing timing(List<Double> runs) {
    Estimate estimate = Estimate.of(runs);
    return new Timing(estimate.centre(), estimate.interval(), List.copyOf(runs), null);
  }
}
