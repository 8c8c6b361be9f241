package dev.hotloop.model.source;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import java.util.function.UnaryOperator;

/** Which iterations of a shared loop a thread gets. */
final class Schedules {
  private Schedules() {}

  /** The load of one thread, given that of one iteration. */
  static Load share(Work.Sharing sharing, Expr chunk, Range range, Load one, Loads.Seat seat) {
    Expr count = range.count();
    boolean alike = !one.has(range.index());
    return switch (sharing) {
      case BLOCKS ->
          alike ? one.map(turns(count, seat)::times) : one.over(block(range, count, seat), false);
      // Equal chunks go round in turn, whoever asks for them.
      case CYCLIC, DYNAMIC ->
          alike || sharing == Work.Sharing.CYCLIC
              ? cyclic(chunk, range, count, one, seat)
              : even(range, one, seat, chunk);
      default -> even(range, one, seat, Expr.ZERO);
    };
  }

  /** How many of some things a thread gets if they are dealt round. */
  private static Expr turns(Expr count, Loads.Seat seat) {
    return Expr.round(true, count.minus(seat.number()), seat.threads());
  }

  /** As LLVM's and GCC's runtimes divide a loop: the first threads get one iteration more. */
  private static Range block(Range range, Expr count, Loads.Seat seat) {
    UnaryOperator<Expr> start =
        thread ->
            range
                .from()
                .plus(thread.times(Expr.round(false, count, seat.threads())))
                .plus(Expr.min(thread, count.mod(seat.threads())));
    return new Range(
        range.index(), start.apply(seat.number()), start.apply(seat.number().plus(1)).plus(-1));
  }

  private static Load cyclic(Expr chunk, Range range, Expr count, Load one, Loads.Seat seat) {
    Expr whole = Expr.round(false, count, chunk);
    Range own = Range.counting(Atom.Symbol.index("turn"), turns(whole, seat));
    Expr first =
        range
            .from()
            .plus(seat.number().plus(seat.threads().times(own.index().expr())).times(chunk));
    Load full =
        one.over(new Range(range.index(), first, first.plus(chunk).plus(-1)), false)
            .over(own, false);
    Load rest =
        one.over(
            new Range(
                range.index(),
                range.from().plus(whole.times(chunk)),
                range.from().plus(count).plus(-1)),
            false);
    return chunk.equals(Expr.ONE)
        ? full
        : full.plus(rest.map(seat.number().equalTo(whole.mod(seat.threads()))::times));
  }

  private static Load even(Range range, Load one, Loads.Seat seat, Expr chunk) {
    Load share = one.over(range, false).map(each -> each.over(seat.threads()));
    Expr longest = chunk.isZero() ? Expr.ZERO : Expr.over(false, range, one.seconds());
    return new Load(
        share.busy(), share.memory(), share.locks(), longest, share.flops(), share.bytes());
  }
}
