package dev.hotloop.model.source;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.language.Resource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What some code asks of one thread.
 *
 * @param busy its seconds, waiting for memory included, but not those under a lock
 * @param memory the seconds of the shared memory's bandwidth among them
 * @param longest the seconds of one piece of work that no schedule can divide
 * @param bytes those that pass through the caches
 */
record Load(
    Expr busy, Expr memory, Map<Resource, Expr> locks, Expr longest, Expr flops, Expr bytes) {
  static final Load NONE = busy(Expr.ZERO);

  static Load busy(Expr seconds) {
    return new Load(seconds, Expr.ZERO, Map.of(), Expr.ZERO, Expr.ZERO, Expr.ZERO);
  }

  Load plus(Load other) {
    var all = new LinkedHashMap<>(locks);
    other.locks.forEach((lock, seconds) -> all.merge(lock, seconds, Expr::plus));
    return new Load(
        busy.plus(other.busy),
        memory.plus(other.memory),
        all,
        longest.plus(other.longest),
        flops.plus(other.flops),
        bytes.plus(other.bytes));
  }

  Load map(UnaryOperator<Expr> change) {
    var all = new LinkedHashMap<>(locks);
    all.replaceAll((_, seconds) -> change.apply(seconds));
    return new Load(
        change.apply(busy),
        change.apply(memory),
        all,
        change.apply(longest),
        change.apply(flops),
        change.apply(bytes));
  }

  /**
   * A mean number of trips need not be whole, so a body that is alike in all is multiplied by it.
   */
  Load over(Range range, boolean mean) {
    return map(each ->
        mean && !each.has(range.index())
            ? each.times(range.length())
            : Expr.over(true, range, each));
  }

  Load locking(Resource lock, Expr seconds) {
    return plus(
        new Load(Expr.ZERO, Expr.ZERO, Map.of(lock, seconds), Expr.ZERO, Expr.ZERO, Expr.ZERO));
  }

  Expr seconds() {
    return busy.plus(Expr.sum(locks.values().stream()));
  }

  boolean has(Atom.Symbol index) {
    return seconds().has(index);
  }
}
