package dev.hotloop.core.code.nest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Makes the subscripts of all of a nest's accesses affine, array by array. */
final class Subscripts {
  record Placed(StatementReader.Use use, Scope scope) {}

  private final Source source;
  private final Symbols symbols;
  private final Map<Addresses.Element, List<Affine>> affine = new HashMap<>();

  Subscripts(Source source, Symbols symbols, List<Placed> uses, boolean wraps) {
    this.source = source;
    this.symbols = symbols;
    for (int array = 0; array < symbols.arrays().size(); array++) {
      int wanted = array;
      settle(
          array,
          uses.stream().filter(placed -> placed.use().element().array() == wanted).toList(),
          wraps);
    }
  }

  Nest.Access access(Addresses.Element element, List<StatementReader.Use> all) {
    List<StatementReader.Use> uses =
        all.stream().filter(use -> use.element().equals(element)).toList();
    return new Nest.Access(
        element.array(),
        Objects.requireNonNull(affine.get(element)),
        uses.stream().map(StatementReader.Use::when).reduce(Condition::or).orElseThrow(),
        uses.stream().anyMatch(StatementReader.Use::reads),
        uses.stream().anyMatch(StatementReader.Use::writes),
        uses.stream().anyMatch(StatementReader.Use::certain),
        uses.stream().anyMatch(use -> use.writes() && use.certain()),
        uses.stream().allMatch(StatementReader.Use::replaceable));
  }

  private void settle(int index, List<Placed> uses, boolean wraps) {
    Nest.Array array = symbols.arrays().get(index);
    Optional<Delinearizer.Rows> rows =
        array.rank() == 1
            ? Delinearizer.split(
                uses.stream()
                    .map(placed -> placed.use().element().subscripts().getFirst())
                    .toList())
            : Optional.empty();
    if (rows.isEmpty() || rows.get().extents().isEmpty()) {
      uses.forEach(placed -> affine.put(placed.use().element(), pinned(placed.use())));
      return;
    }
    List<Affine> extents = rows.get().extents().stream().map(symbols::affine).toList();
    symbols
        .arrays()
        .set(
            index,
            new Nest.Array(
                array.name(),
                array.member(),
                array.storage(),
                array.content(),
                array.type(),
                array.bytes(),
                extents.size() + 1,
                extents,
                true,
                wraps));
    for (int at = 0; at < uses.size(); at++) {
      StatementReader.Use use = uses.get(at).use();
      List<Affine> subscripts =
          rows.get().subscripts().get(at).stream().map(symbols::affine).toList();
      affine.put(use.element(), subscripts);
      var outside =
          new Obstacle(
              use.node().line(),
              source.quote(use.node()) + " can reach past the end of its row, into another.",
              "Keep the column within the row, or index the array with one counter.");
      for (int inner = 0; inner < extents.size(); inner++) {
        Affine subscript = subscripts.get(inner + 1);
        Condition inRow =
            new Condition.NotNegative(subscript)
                .and(Condition.atMost(subscript.plus(1), extents.get(inner)));
        symbols
            .assumptions()
            .add(uses.get(at).scope().assume(new Condition.Not(use.when()).or(inRow), outside));
      }
    }
  }

  private List<Affine> pinned(StatementReader.Use use) {
    var subscripts = new ArrayList<Affine>();
    for (Polynomial written : use.element().subscripts()) {
      Polynomial subscript =
          written.isLinearInCounters() ? written : symbols.pinned(written, use.node());
      if (!subscript.isLinearInCounters()) {
        throw new Refused(
            use.node(),
            "The subscript of "
                + source.quote(use.node())
                + " is neither affine nor made of rows of one length.",
            "Write it as `(i * rows + j) * columns + k`, with the same lengths wherever the array is used.");
      }
      subscripts.add(symbols.affine(subscript));
    }
    return subscripts;
  }
}
