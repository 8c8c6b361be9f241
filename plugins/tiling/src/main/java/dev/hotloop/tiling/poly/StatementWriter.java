package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Fills the holes in the user's statements. */
final class StatementWriter {
  private final List<Code.Allocation> allocations = new ArrayList<>();

  private final Nest nest;
  private final Map<Integer, Survey.Buffer> buffers;
  private final Map<Integer, String> bufferNames = new HashMap<>();

  StatementWriter(Nest nest, Survey survey, Names names) {
    this.nest = nest;
    buffers = survey.buffers();
    buffers.forEach((index, buffer) -> {
      Nest.Array array = nest.arrays().get(index);
      String name = names.claim(array.name() + "_all");
      bufferNames.put(index, name);
      allocations.add(
          new Code.Allocation(
              array.type(),
              name,
              buffer.extents().stream().reduce(CText::times).orElseThrow().within(CText.UNARY)));
    });
  }

  List<Code.Allocation> allocations() {
    return allocations;
  }

  /**
   * A run of a statement.
   *
   * @param replacements the text that stands for some of its accesses
   */
  String run(Nest.Statement statement, List<CText> counters, Map<Integer, String> replacements) {
    return bound(statement, counters, fill(statement.text(), statement, counters, replacements));
  }

  /** Declares the counters that macros in some code may name. */
  String bound(Nest.Statement statement, List<CText> counters, String code) {
    if (statement.hidden().isEmpty()) {
      return code;
    }
    var text = new StringBuilder("{\n");
    for (int depth : statement.hidden()) {
      Nest.Loop loop = statement.loops().get(depth);
      text.append("const ")
          .append(loop.type())
          .append(' ')
          .append(loop.name())
          .append(" __attribute__((unused)) = (")
          .append(loop.type())
          .append(')')
          .append(counters.get(depth).within(CText.UNARY))
          .append(";\n");
    }
    return text.append(code).append("\n}").toString();
  }

  /** One of its replaceable accesses, as the user wrote it. */
  String element(Nest.Statement statement, int access, List<CText> counters) {
    Template.Piece first =
        statement.text().pieces().stream()
            .filter(
                piece -> piece instanceof Template.Element element && element.access() == access)
            .findFirst()
            .orElseThrow();
    return fill(new Template(List.of(first)), statement, counters, Map.of());
  }

  private String fill(
      Template template,
      Nest.Statement statement,
      List<CText> counters,
      Map<Integer, String> replacements) {
    var text = new StringBuilder();
    List<Template.Piece> pieces = template.pieces();
    for (int at = 0; at < pieces.size(); at++) {
      text.append(
          switch (pieces.get(at)) {
            case Template.Text written -> written.text();
            case Template.Counter counter -> {
              CText value = counters.get(counter.depth());
              if (counter.typed()) {
                yield "(("
                    + statement.loops().get(counter.depth()).type()
                    + ")"
                    + value.within(CText.TIGHT)
                    + ")";
              }
              boolean leads =
                  text.toString().stripTrailing().endsWith("[")
                      && at + 1 < pieces.size()
                      && pieces.get(at + 1) instanceof Template.Text after
                      && after.text().matches("(?s)\\s*[]+-].*");
              yield value.within(leads ? CText.SUM : CText.TIGHT);
            }
            case Template.Element element -> {
              Nest.Access access = statement.accesses().get(element.access());
              String replacement = replacements.get(element.access());
              yield replacement != null
                  ? replacement
                  : buffers.containsKey(access.array())
                      ? expanded(access, counters)
                      : fill(element.written(), statement, counters, replacements);
            }
          });
    }
    return text.toString();
  }

  private String expanded(Nest.Access access, List<CText> counters) {
    Survey.Buffer buffer = Objects.requireNonNull(buffers.get(access.array()));
    CText index = CText.number(0);
    for (int at = 0; at < access.subscripts().size(); at++) {
      CText counter = counters.get(access.subscripts().get(at).counters().getFirst());
      index = index.times(buffer.extents().get(at)).plus(counter.minus(buffer.firsts().get(at)));
    }
    return bufferNames.get(access.array()) + "[" + index.text() + "]";
  }

  Nest.Array array(Nest.Statement statement, int access) {
    return nest.arrays().get(statement.accesses().get(access).array());
  }
}
