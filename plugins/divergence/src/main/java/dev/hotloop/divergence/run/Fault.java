package dev.hotloop.divergence.run;

import dev.hotloop.core.HotloopException;

/** Why a thread cannot go on. The simulator adds the line and the thread. */
final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final HotloopException.Kind kind;
  final int lane;
  final String nextStep;

  /** The text completes "The thread ...". */
  Fault(int lane, String text, String nextStep) {
    this(HotloopException.Kind.PROGRAM_FAILED, lane, text, nextStep);
  }

  private Fault(HotloopException.Kind kind, int lane, String text, String nextStep) {
    super(text, null, false, false);
    this.kind = kind;
    this.lane = lane;
    this.nextStep = nextStep;
  }

  static Fault unknown(String operation) {
    return new Fault(
        HotloopException.Kind.BAD_INPUT,
        -1,
        "needs " + operation + ", which the simulator does not know",
        "Replace it, or define it in this file. The analysis alone, without --run, still works.");
  }
}
