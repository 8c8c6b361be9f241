package dev.hotloop.model.source;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.evaluate.Formula;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How many bytes some code touches. Each loop is taken at its longest, so that no working set
 * depends on an index, and sums keep their closed forms.
 */
final class Footprints {
  /**
   * An access, seen from its loops.
   *
   * @param strides the bytes from one iteration to the next, for each level that moves it
   * @param pattern its array, and the part of its address that moves
   * @param offset the rest of its address, less what stays within a row
   */
  record Flow(
      Work.Access access, Expr array, Expr pattern, Expr offset, Map<Work.Level, Expr> strides) {
    /** Infinite for a stride that is not a constant. */
    double stride(Work.Level level) {
      Expr stride = strides.getOrDefault(level, Expr.ZERO);
      return stride.isConstant() ? Math.abs(stride.value()) : Double.POSITIVE_INFINITY;
    }
  }

  /** The bytes that one thread touches, and that all do. */
  record Size(Expr own, Expr all) {}

  private static final long NEGLIGIBLE_BYTES = 1024;

  /** Constant offsets this far apart are in different rows. */
  private static final int ROW_BYTES = 256;

  private static final double USUAL_SIZE = 1000;
  private static final double USUAL_THREADS = 4;

  private final List<Flow> streams;
  private final long lineBytes;
  private final Map<Atom.Symbol, Atom.Symbol> variables = new HashMap<>();

  Footprints(Work function, long lineBytes) {
    this.lineBytes = lineBytes;
    streams =
        function
            .all()
            .filter(Work.Access.class::isInstance)
            .map(access -> stream((Work.Access) access))
            .toList();
  }

  Flow stream(Work.Access access) {
    Expr address = access.address();
    if (address == null) {
      return new Flow(access, access.arrayBytes(), Expr.ZERO, Expr.ZERO, Map.of());
    }
    // In terms of the loops' own variables, an address no longer shows where a loop starts.
    for (Work.Level level : access.around().reversed()) {
      Expr variable = variable(level).expr();
      address =
          address.with(
              level.index(),
              level.range().from().plus(variable.minus(level.first()).over(level.step())));
    }
    var strides = new HashMap<Work.Level, Expr>();
    for (Work.Level level : access.around().reversed()) {
      boolean window =
          strides.keySet().stream()
              .anyMatch(inner ->
                  inner.first().has(level.index())
                      && (inner.limit().has(level.index())
                          || (level.kind() == Work.Level.Kind.TEAM
                              && !inner.step().equals(Expr.ONE))));
      if (address.has(variable(level))) {
        strides.put(
            level,
            address
                .slope(variable(level))
                .map(level.step()::times)
                .orElse(Expr.of(access.bytes())));
      } else if (window) {
        strides.put(level, level.index().expr());
      }
    }
    Expr array =
        address.only(product ->
            product.powers().size() == 1
                && product.powers().keySet().stream().allMatch(Names::isOpaque));
    Expr moving =
        address.only(product ->
            product.powers().keySet().stream()
                .flatMap(atom -> Expr.of(atom).symbols().stream())
                .anyMatch(symbol -> symbol.number() != 0));
    Expr offset = address.minus(array).minus(moving);
    return new Flow(
        access,
        array,
        array.plus(moving),
        offset.minus(Expr.of(offset.value() % ROW_BYTES)),
        strides);
  }

  private Atom.Symbol variable(Work.Level level) {
    return variables.computeIfAbsent(level.index(), index -> Atom.Symbol.index(index.name()));
  }

  /** In one iteration of the last of some levels; without any, in the whole function. */
  Size of(List<Work.Level> scope) {
    var own = new LinkedHashMap<Expr, List<Expr>>();
    var all = new LinkedHashMap<Expr, List<Expr>>();
    for (Flow stream : streams) {
      List<Work.Level> around = stream.access().around();
      if (around.size() < scope.size()
          || (!scope.isEmpty() && !around.get(scope.size() - 1).equals(scope.getLast()))) {
        continue;
      }
      Expr bytes = bytes(stream, scope.size());
      Expr threads =
          around.stream()
              .filter(level -> level.kind() == Work.Level.Kind.TEAM)
              .findFirst()
              .map(team ->
                  team.range().length().symbols().stream().anyMatch(symbol -> symbol.number() != 0)
                      ? Names.THREADS.expr()
                      : team.range().length())
              .orElse(Expr.ONE);
      int divider =
          IntStream.range(0, around.size())
              .filter(i ->
                  around.get(i).kind() != Work.Level.Kind.LOOP
                      && stream.strides().containsKey(around.get(i)))
              .findFirst()
              .orElse(-1);
      if (!bytes.isConstant() || bytes.value() > NEGLIGIBLE_BYTES) {
        own.computeIfAbsent(stream.array(), _ -> new ArrayList<>())
            .add(divider >= scope.size() ? bytes.over(threads) : bytes);
        all.computeIfAbsent(stream.array(), _ -> new ArrayList<>())
            .add(divider >= 0 && divider < scope.size() ? bytes.times(threads) : bytes);
      }
    }
    return new Size(total(own), total(all));
  }

  private static Expr total(Map<Expr, List<Expr>> byArray) {
    return Expr.sum(byArray.values().stream().map(sizes -> greatest(sizes)));
  }

  private Expr bytes(Flow stream, int firstLevel) {
    List<Work.Level> around = stream.access().around();
    List<Work.Level> moving =
        around.subList(firstLevel, around.size()).stream()
            .filter(stream.strides()::containsKey)
            .toList();
    if (stream.access().address() == null) {
      return around.size() > firstLevel ? stream.access().arrayBytes() : Expr.ZERO;
    }
    double least = moving.stream().mapToDouble(stream::stride).min().orElse(0);
    Expr elements =
        moving.stream().map(level -> longest(level, around)).reduce(Expr.ONE, Expr::times);
    Expr bytes =
        elements.times(
            (long) Math.max((double) stream.access().bytes(), Math.min(least, (double) lineBytes)));
    // In a[i + j], the iterations overlap.
    return moving.size() > 1 && moving.stream().allMatch(level -> stream.stride(level) <= lineBytes)
        ? Expr.min(
            bytes,
            Expr.sum(
                moving.stream()
                    .map(level -> longest(level, around).times((long) stream.stride(level)))))
        : bytes;
  }

  /** A level's greatest length at the ends of the levels around it. */
  private static Expr longest(Work.Level level, List<Work.Level> around) {
    List<Expr> lengths = List.of(level.range().length());
    for (Work.Level outer : around.subList(0, around.indexOf(level)).reversed()) {
      List<Expr> ends =
          outer.kind() == Work.Level.Kind.TEAM
              ? List.of(Expr.ZERO)
              : List.of(outer.range().from(), outer.range().to());
      lengths =
          lengths.stream()
              .flatMap(length -> ends.stream().map(end -> length.with(outer.index(), end)))
              .distinct()
              .limit(8)
              .toList();
    }
    return leading(greatest(lengths));
  }

  /**
   * A working set needs only its order of magnitude, so of several the greatest at one usual size
   * will do.
   */
  private static Expr greatest(List<Expr> sizes) {
    return Collections.max(
        sizes,
        Comparator.comparingDouble(size -> {
          List<Atom.Symbol> symbols = List.copyOf(size.symbols());
          return new Formula(size, symbols)
              .at(
                  symbols.stream()
                      .mapToDouble(
                          symbol -> symbol.equals(Names.THREADS) ? USUAL_THREADS : USUAL_SIZE)
                      .toArray(),
                  Formula.Effort.QUICK)
              .number();
        }));
  }

  /** Without rounding, and without the constant beside a size. */
  private static Expr leading(Expr length) {
    Expr smooth =
        length.map(atom ->
            switch (atom) {
              case Atom.Round round -> leading(round.above()).over(round.below());
              case Atom.Extreme _ ->
                  atom.with(atom.parts().stream().map(Footprints::leading).toList());
              default -> Expr.of(atom);
            });
    return smooth.isConstant() ? smooth : smooth.only(product -> !product.powers().isEmpty());
  }
}
