package dev.hotloop.tuning.search;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleSupplier;

/**
 * Lets one file's quick candidates go first. Nothing can be timed while a compiler runs, so one
 * slow candidate would hold up a whole round. It is put off, and gets its full time later.
 * Thread-safe.
 */
final class Patience {
  /** The part of the budget after which nothing is put off. */
  static final double HURRIED_SHARE = 0.35;

  private static final double LEAST_SECONDS = 1;
  private static final double OVER_BASELINE = 5;

  /** Where all that is worth trying compiles slowly, the wait soon grows to fit. */
  private static final double GROWTH = 1.3;

  private final DoubleSupplier spentShare;
  private final Deque<Candidate> putOff = new ArrayDeque<>();
  private double seconds;

  /**
   * @param spentShare how much of the budget is gone
   */
  Patience(double baselineCompileSeconds, DoubleSupplier spentShare) {
    this.spentShare = spentShare;
    seconds = Math.max(LEAST_SECONDS, OVER_BASELINE * baselineCompileSeconds);
  }

  /** A search that times nothing has no reason to hurry. */
  static Patience of(Session session, String file) {
    return new Patience(
        session.kiln().compileSeconds(Candidate.baseline(file)),
        () -> session.timekeeper() == null ? 1 : session.clock().seconds() / session.budget());
  }

  /** How long a candidate's passes may take for now; empty if they get their full time. */
  synchronized OptionalDouble seconds() {
    return isHurried() ? OptionalDouble.of(seconds) : OptionalDouble.empty();
  }

  synchronized void putOff(Candidate candidate) {
    putOff.add(candidate);
    seconds *= GROWTH;
  }

  synchronized boolean holds(Candidate candidate) {
    return putOff.contains(candidate);
  }

  /** Takes out a candidate that was put off, once its time has come. */
  synchronized Optional<Candidate> due() {
    return isHurried() ? Optional.empty() : Optional.ofNullable(putOff.poll());
  }

  private boolean isHurried() {
    return spentShare.getAsDouble() < HURRIED_SHARE;
  }
}
