package dev.hotloop.core.measure;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.text.Formats;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One comparison: every run of either side, timed ones too, must match the reference's output. */
final class CheckedComparison {
  /** Below this, starting the process is a large part of the time. */
  private static final double SHORT_RUN_SECONDS = 0.02;

  static final String REPEATING = "Checking that the output is the same from run to run";
  private static final double RECHECK_SECONDS = 3;
  private static final int MOST_RECHECKS = 8;

  private static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Comparison.WrongOutput wrong;

    Mismatch(Comparison.Side side, Difference difference) {
      wrong = new Comparison.WrongOutput(side, difference);
    }
  }

  /** The runs of both sides. They throw a {@link Mismatch} at the first with other output. */
  private interface Runs {
    Comparison make(boolean checked, Optional<String> leftOut);
  }

  private final Function<Build, Run> runner;
  private final OutputChecker checker;
  private final Build reference;
  private final Run expected;
  private final Job job;
  private final List<Double> cpuTimesA = new ArrayList<>();
  private final List<Double> cpuTimesB = new ArrayList<>();

  CheckedComparison(
      Function<Build, Run> runner, OutputChecker checker, Build reference, Run expected, Job job) {
    this.runner = runner;
    this.checker = checker;
    this.reference = reference;
    this.expected = expected;
    this.job = job;
  }

  Comparison between(Build a, Build b, TimingPlan plan, Supplier<Optional<String>> unchecked) {
    return checking(unchecked, (checked, leftOut) -> race(a, b, plan, checked, leftOut));
  }

  Comparison untimed(Build a, Build b, Supplier<Optional<String>> unchecked) {
    return checking(unchecked, (checked, leftOut) -> runOnce(a, b, checked, leftOut));
  }

  private Comparison checking(Supplier<Optional<String>> unchecked, Runs runs) {
    checker.requireFiles(expected);
    requireRepeatable(1);
    Optional<String> leftOut = unchecked.get();
    boolean checked = checker.showsAnything(expected);
    try {
      job.progress("Checking the variants' output");
      return runs.make(checked, leftOut);
    } catch (Mismatch mismatch) {
      return wrong(mismatch.wrong, checked);
    }
  }

  private Comparison race(
      Build a, Build b, TimingPlan plan, boolean checked, Optional<String> leftOut) {
    boolean identical = plan.trustIdentical() && a.codeDigest().equals(b.codeDigest());
    // These runs also warm the caches, and say how many pairs fit the budget.
    double secondsA =
        a.key().equals(reference.key()) ? expected.seconds() : time(a, Comparison.Side.A);
    double secondsB = identical ? secondsA : time(b, Comparison.Side.B);
    var race = new Race(plan.budget(), secondsA + secondsB, new Random(), job);
    Race.Outcome outcome =
        identical
            ? race.alone(() -> time(a, Comparison.Side.A))
            : race.between(() -> time(a, Comparison.Side.A), () -> time(b, Comparison.Side.B));
    return new Comparison(
        outcome.verdict(),
        outcome.speedup(),
        outcome.interval(),
        outcome.a().withCpuTimes(cpuTimesA),
        outcome.b().withCpuTimes(identical ? cpuTimesA : cpuTimesB),
        checked,
        identical,
        null,
        Stream.concat(leftOut.stream(), notes(outcome, checked, identical).stream()).toList());
  }

  private Comparison runOnce(Build a, Build b, boolean checked, Optional<String> leftOut) {
    if (!a.key().equals(reference.key())) {
      time(a, Comparison.Side.A);
    }
    time(b, Comparison.Side.B);
    Stream<String> failure =
        expected.exitCode() == 0
            ? Stream.empty()
            : Stream.of(
                "The program exits with "
                    + expected.exitCode()
                    + ", on both sides. "
                    + expected.errorOutput().strip());
    return new Comparison(
        Verdict.UNTIMED,
        null,
        null,
        null,
        null,
        checked,
        a.codeDigest().equals(b.codeDigest()),
        null,
        Stream.concat(leftOut.stream(), failure).toList());
  }

  private double time(Build build, Comparison.Side side) {
    try (Run run = runner.apply(build)) {
      Optional<Difference> difference = checker.firstDifference(expected, run, job);
      if (difference.isEmpty()) {
        (side == Comparison.Side.A ? cpuTimesA : cpuTimesB).add(run.cpuSeconds());
        return run.seconds();
      }
      throw build.codeDigest().equals(reference.codeDigest())
          ? new VaryingOutput(checker, expected, run, job).failure(difference.get())
          : new Mismatch(side, difference.get());
    }
  }

  private Comparison wrong(Comparison.WrongOutput wrong, boolean checked) {
    // Output that varies only now and then must not get a sound variant blamed.
    job.progress(REPEATING);
    requireRepeatable(Math.clamp((long) (RECHECK_SECONDS / expected.seconds()), 1, MOST_RECHECKS));
    List<String> notes =
        IgnoreAdvice.pattern(wrong.difference())
            .map(pattern -> IgnoreAdvice.setting(checker.alsoIgnoring(List.of(pattern)).patterns()))
            .filter(_ -> IgnoreAdvice.looksLikeATime(wrong.difference()))
            .map(setting ->
                "If that line only reports the program's own run time, put "
                    + setting
                    + " under [check] in hotloop.toml.")
            .stream()
            .toList();
    return new Comparison(Verdict.WRONG, null, null, null, null, checked, false, wrong, notes);
  }

  private void requireRepeatable(int runs) {
    for (int run = 0; run < runs; run++) {
      time(reference, Comparison.Side.A);
    }
  }

  private List<String> notes(Race.Outcome outcome, boolean checked, boolean identical) {
    var notes = new ArrayList<String>();
    if (identical) {
      notes.add("Both sides compile to the same machine code, which was timed once.");
    }
    if (!checked) {
      notes.add(
          "Unchecked: the program shows nothing that could be compared. Print a checksum of its result, or name its output under [check] files.");
    }
    if (expected.exitCode() != 0) {
      notes.add(
          "The program exits with "
              + expected.exitCode()
              + ", on both sides. If that is a failure, the failure is what was timed.");
    }
    if (Math.max(outcome.a().seconds(), outcome.b().seconds()) < SHORT_RUN_SECONDS) {
      notes.add(
          "A run takes only "
              + Formats.seconds(outcome.a().seconds())
              + ", start-up included. A larger workload says more about the code.");
    }
    if (outcome.verdict() == Verdict.NO_DIFFERENCE
        && (outcome.interval().low() > 1 || outcome.interval().high() < 1)) {
      notes.add("The times differ by under 1%, which memory layout alone can cause.");
    }
    return List.copyOf(notes);
  }
}
