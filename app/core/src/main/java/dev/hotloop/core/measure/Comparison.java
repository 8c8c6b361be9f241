package dev.hotloop.core.measure;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * B against A. The figures are null where the verdict is {@code WRONG} or {@code UNTIMED}.
 *
 * @param speedup A's time over B's
 * @param checked false where the program shows nothing that could be compared
 * @param identical whether both builds hold the same code, which was then timed once
 * @param wrong which side failed the output check, and where
 */
public record Comparison(
    Verdict verdict,
    @Nullable Double speedup,
    @Nullable Interval interval,
    @Nullable Timing a,
    @Nullable Timing b,
    boolean checked,
    boolean identical,
    @Nullable WrongOutput wrong,
    List<String> notes) {

  public enum Side {
    A,
    B
  }

  public record WrongOutput(Side side, Difference difference) {}

  Comparison noting(String note) {
    return new Comparison(
        verdict,
        speedup,
        interval,
        a,
        b,
        checked,
        identical,
        wrong,
        Stream.concat(Stream.of(note), notes.stream()).toList());
  }
}
