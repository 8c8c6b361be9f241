package dev.hotloop.model.source;

import static java.util.Objects.requireNonNull;

import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.machine.MachineModel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the accesses of a loop's body cost. Data come from the level that holds all that is touched
 * between two uses of them.
 */
final class Traffic {

  /**
   * The seconds of a byte that is read in order and of a line that is not, and the share that comes
   * from memory.
   */
  private record Price(Expr perByte, Expr perLine, Expr fromMemory) {}

  private record Row(Expr pattern, Expr offset) {}

  private final Footprints footprints;
  private final MachineModel machine;
  private final Names names;
  private final Map<Footprints.Size, Price> prices = new HashMap<>();

  Traffic(Work function, MachineModel machine, Names names) {
    this.machine = machine;
    this.names = names;
    footprints = new Footprints(function, machine.lineBytes());
  }

  /** For one iteration. */
  Load of(List<Work.Access> accesses) {
    var rows = new LinkedHashMap<Row, Footprints.Flow>();
    var written = new HashSet<Row>();
    for (Work.Access access : accesses) {
      Footprints.Flow stream = footprints.stream(access);
      var row =
          new Row(access.address() == null ? stream.array() : stream.pattern(), stream.offset());
      rows.putIfAbsent(row, stream);
      if (access.writes()) {
        written.add(row);
      }
    }
    Load load = Load.NONE;
    var leaders = new HashMap<Expr, Footprints.Flow>();
    for (Map.Entry<Row, Footprints.Flow> row : rows.entrySet()) {
      // A line that is written is fetched first, and goes back later.
      load =
          load.plus(
              of(
                  row.getValue(),
                  leaders.putIfAbsent(row.getKey().pattern(), row.getValue()),
                  written.contains(row.getKey()) ? 2 : 1));
    }
    return load;
  }

  /**
   * The leader is another row of the same array, which has fetched these data some iterations
   * before.
   */
  private Load of(Footprints.Flow stream, Footprints.@Nullable Flow leader, int passes) {
    List<Work.Level> around = stream.access().around();
    if (stream.access().address() == null) {
      return scattered(price(new Footprints.Size(stream.array(), stream.array())));
    }
    double stride =
        around.isEmpty() || around.getLast().kind() == Work.Level.Kind.TEAM
            ? 0
            : stream.stride(around.getLast());
    if (stride == 0) {
      return Load.NONE;
    }
    long line = machine.lineBytes();
    Predicate<Work.Level> reuses = level -> stream.stride(level) == 0;
    if (leader != null) {
      Expr apart = stream.offset().minus(leader.offset());
      reuses =
          reuses.or(level ->
              apart.over(requireNonNull(stream.strides().get(level))).isConstant()
                  && Math.abs(apart.over(requireNonNull(stream.strides().get(level))).value())
                      <= 4);
    }
    if (stride <= line) {
      return inOrder(priceAt(around, reuses), (long) (stride * passes));
    }
    boolean neighbours =
        around.stream().anyMatch(level -> stream.stride(level) > 0 && stream.stride(level) < line);
    return scattered(priceAt(around, reuses.or(level -> stream.stride(level) < line)))
        .plus(
            neighbours
                ? inOrder(priceAt(around, reuses), stream.access().bytes() * passes)
                : Load.NONE);
  }

  private Load inOrder(Price price, long bytes) {
    return load(price.perByte().times(bytes), price, bytes);
  }

  private Load scattered(Price price) {
    return load(price.perLine(), price, price.perLine().isZero() ? 0 : machine.lineBytes());
  }

  private Load load(Expr seconds, Price price, long bytes) {
    return new Load(
        seconds,
        price.fromMemory().times(bytes).over(machine.memoryBandwidth()),
        Map.of(),
        Expr.ZERO,
        Expr.ZERO,
        Expr.of(bytes));
  }

  /** With the working set of one iteration of the innermost loop that uses the data again. */
  private Price priceAt(List<Work.Level> around, Predicate<Work.Level> reuses) {
    int depth = around.size();
    while (depth > 0
        && (around.get(depth - 1).kind() == Work.Level.Kind.TEAM
            || !reuses.test(around.get(depth - 1)))) {
      depth--;
    }
    return price(footprints.of(around.subList(0, depth)));
  }

  private Price price(Footprints.Size size) {
    if (size.all().isConstant() && size.all().value() <= machine.smallestCache() / 2) {
      return new Price(Expr.ZERO, Expr.ZERO, Expr.ZERO);
    }
    Price known = prices.get(size);
    if (known == null) {
      String number = Integer.toString(prices.size() + 1);
      Expr all = Expr.named(names.unique("set" + number), size.all());
      Expr own =
          size.own().equals(size.all())
              ? all
              : Expr.named(names.unique("own" + number), size.own());
      List<Expr> misses = machine.misses(own, all);
      Expr far = Expr.named(names.unique("far" + number), misses.getLast());
      List<Expr> named =
          Stream.concat(misses.stream().limit(misses.size() - 1L), Stream.of(far)).toList();
      known =
          new Price(
              Expr.named(names.unique("byte" + number), machine.perByte(named)),
              Expr.named(names.unique("line" + number), machine.perLine(named)),
              far);
      prices.put(size, known);
    }
    return known;
  }

  /**
   * False sharing, in one iteration of a loop that is dealt round in chunks: a border in each array
   * that it writes, of which several within a line count as one.
   */
  Expr borders(Work.Loop loop, Expr chunk) {
    var byArray = new LinkedHashMap<Expr, Expr>();
    // The access in the deepest loop shows how far an array is written.
    for (Work work :
        loop.body()
            .all()
            .sorted(
                Comparator.comparingInt(
                    each -> each instanceof Work.Access access ? -access.around().size() : 0))
            .toList()) {
      if (work instanceof Work.Access access && access.writes()) {
        Footprints.Flow stream = footprints.stream(access);
        Expr stride = stream.strides().get(loop.level());
        if (stride != null) {
          Expr apart =
              loop.level().kind() == Work.Level.Kind.LOOP
                  ? stride.over(loop.level().step())
                  : stride;
          Work.Level row = access.around().getLast();
          // An end of a row that moves with an outer index, as in a triangle, stays away from the
          // neighbour.
          long ends =
              row.equals(loop.level())
                  ? 2
                  : Stream.of(row.first(), row.limit())
                      .filter(
                          end -> end.symbols().stream().allMatch(symbol -> symbol.number() == 0))
                      .count();
          Expr once = Expr.of(ends / 2.0).over(chunk);
          byArray.putIfAbsent(
              stream.array(),
              apart.isConstant()
                  ? Expr.min(once, Expr.of(Math.abs(apart.value()) / machine.lineBytes()))
                  : once);
        }
      }
    }
    return Expr.sum(byArray.values().stream());
  }
}
