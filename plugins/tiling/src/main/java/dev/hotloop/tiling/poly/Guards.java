package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Condition;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Obstacle;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out the run-time tests under which a nest's description is true. */
final class Guards {
  /** An assumption of the front end can never hold. */
  static final class Impossible extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Obstacle obstacle;

    Impossible(Obstacle obstacle) {
      this.obstacle = obstacle;
    }

    Obstacle obstacle() {
      return obstacle;
    }
  }

  private final Isl isl;
  private final Nest nest;
  private final boolean strictAliasing;
  private final CPrinter printer;
  private final List<String> tests = new ArrayList<>();
  private Ref context;

  private Guards(Isl isl, Nest nest, boolean strictAliasing) {
    this.isl = isl;
    this.nest = nest;
    this.strictAliasing = strictAliasing;
    printer = new CPrinter(nest);
    context =
        sizes(
            usedSizes()
                .filter(size -> nest.sizes().get(size).isInt())
                .mapToObj(Guards::fitsInt)
                .toList());
  }

  static Survey survey(Isl isl, Nest nest, boolean strictAliasing) {
    var guards = new Guards(isl, nest, strictAliasing);
    guards.testSizes();
    // That sizes fit an int only burdens isl from here on.
    var polyhedra = new Polyhedra(isl, nest, guards.withoutRanges());
    Map<Integer, Survey.Buffer> buffers = guards.testMemory(polyhedra);
    return new Survey(
        List.copyOf(guards.tests),
        polyhedra.context().text(),
        polyhedra.dependences().text(),
        buffers,
        Witness.of(polyhedra));
  }

  private IntStream usedSizes() {
    String formulas =
        nest.statements().stream()
                .map(statement ->
                    Notation.of(statement.domain())
                        + statement.accesses().stream()
                            .flatMap(access -> access.subscripts().stream())
                            .map(Notation::of)
                            .toList())
                .toList()
            + nest.assumptions().stream()
                .map(assumption -> Notation.of(assumption.holds()))
                .collect(Collectors.joining(" "));
    return IntStream.range(0, nest.sizes().size())
        .filter(size -> Pattern.compile("\\bp" + size + "\\b").matcher(formulas).find());
  }

  private static String fitsInt(int size) {
    return Integer.MIN_VALUE + " <= p" + size + " <= " + Integer.MAX_VALUE;
  }

  private Ref sizes(List<String> conditions) {
    return isl.read(
        "set",
        Notation.braced(
            ": " + (conditions.isEmpty() ? "0 = 0" : String.join(" and ", conditions))));
  }

  private Ref withoutRanges() {
    Ref hull = context.to("basic_set", "simple_hull");
    Ref kept = sizes(List.of());
    for (Ref constraint : hull.get("constraint_list", "get_constraint_list").items()) {
      if (constraint.get("val", "get_constant_val").text().length() < 8) {
        kept =
            kept.op(
                "intersect",
                isl.make(
                    "set", "from_basic_set", isl.make("basic_set", "from_constraint", constraint)));
      }
    }
    return kept.op("remove_divs");
  }

  private void testSizes() {
    // In the order of the text, so that no bound is computed where the original would not compute
    // it.
    for (Nest.Statement statement : nest.statements()) {
      for (Nest.Loop loop : statement.loops()) {
        if (!loop.skippable()) {
          Ref runs =
              points(
                      loop.depth() + 1,
                      Nest.Loop.range(statement.loops().subList(0, loop.depth() + 1)))
                  .op("params")
                  .op("remove_divs");
          require(
              runs,
              new Obstacle(
                  loop.line(), "This loop never runs when those before it do.", "Remove it."));
        }
      }
    }
    usedSizes()
        .filter(size -> !nest.sizes().get(size).isInt())
        .forEach(size ->
            require(
                sizes(List.of(fitsInt(size))),
                new Obstacle(nest.span().line(), "A size is beyond 32 bits.", "Split the nest.")));
    for (Nest.Assumption assumption : nest.assumptions()) {
      Ref broken =
          points(assumption.depth(), assumption.where().and(new Condition.Not(assumption.holds())))
              .op("params");
      require(broken.op("intersect", context).op("complement"), assumption.otherwise());
    }
  }

  private Ref points(int depth, Condition condition) {
    return isl.read(
        "set",
        Notation.braced(
            Notation.tuple("", Notation.counters(depth, "i")) + " : " + Notation.of(condition)));
  }

  private void require(Ref sizes, Obstacle otherwise) {
    if (context.is("is_subset", sizes)) {
      return;
    }
    Ref narrowed = context.op("intersect", sizes).op("coalesce");
    if (narrowed.isEmpty()) {
      throw new Impossible(otherwise);
    }
    Ref aligned = context.op("align_params", narrowed.get("space", "get_space"));
    Ref test = narrowed.op("gist", aligned).op("coalesce");
    tests.add(
        printer
            .print(
                isl.make("ast_build", "from_context", aligned)
                    .get("ast_expr", "expr_from_set", test))
            .within(CText.AND));
    context = narrowed;
  }

  private Map<Integer, Survey.Buffer> testMemory(Polyhedra polyhedra) {
    var buffers = new TreeMap<Integer, Survey.Buffer>();
    var ranges = new TreeMap<Integer, String>();
    for (int index = 0; index < nest.arrays().size(); index++) {
      int wanted = index;
      Nest.Array array = nest.arrays().get(index);
      Ref touched =
          polyhedra.accesses(access -> access.array() == wanted).to(Polyhedra.SET, "range");
      if (array.rank() == 0) {
        ranges.put(index, "&" + array.name() + ", &" + array.name() + " + 1");
      } else if (!touched.isEmpty()) {
        Survey.Buffer box =
            box(
                polyhedra,
                isl.make("set", "from_union_set", touched),
                array.storage() == Nest.Storage.EXPANDED ? array.rank() : 1);
        if (array.storage() == Nest.Storage.EXPANDED) {
          buffers.put(index, box);
        } else {
          ranges.put(index, range(array, box));
        }
      }
    }
    ranges.forEach((first, one) ->
        ranges
            .tailMap(first, false)
            .forEach((second, other) -> {
              if ((nest.writes(first) || nest.writes(second))
                  && mayOverlap(nest.arrays().get(first), nest.arrays().get(second))) {
                tests.add("HL_APART(" + one + ", " + other + ")");
              }
            }));
    return buffers;
  }

  private Survey.Buffer box(Polyhedra polyhedra, Ref touched, int dimensions) {
    var firsts = new ArrayList<CText>();
    var extents = new ArrayList<CText>();
    Ref known = polyhedra.context().op("align_params", touched.get("space", "get_space"));
    Ref build = isl.make("ast_build", "from_context", known);
    for (int at = 0; at < dimensions; at++) {
      Ref first = touched.to("pw_aff", "dim_min", at);
      Ref extent =
          touched
              .to("pw_aff", "dim_max", at)
              .op("sub", first)
              .op("add", isl.read("pw_aff", "{ [(1)] }"));
      firsts.add(
          printer.print(
              build.get(
                  "ast_expr", "expr_from_pw_aff", first.op("gist_params", known).op("coalesce"))));
      extents.add(
          printer.print(
              build.get(
                  "ast_expr", "expr_from_pw_aff", extent.op("gist_params", known).op("coalesce"))));
    }
    return new Survey.Buffer(firsts, extents);
  }

  /** The addresses of its first row that is touched, and of the one after the last. */
  private String range(Nest.Array array, Survey.Buffer box) {
    CText begin = box.firsts().getFirst();
    CText end = begin.plus(box.extents().getFirst());
    if (array.flat()) {
      for (Affine extent : array.extents()) {
        begin = begin.times(printer.print(extent));
        end = end.times(printer.print(extent));
      }
      if (array.wraps()) {
        tests.add(begin.text() + " >= 0 && " + end.text() + " <= " + Integer.MAX_VALUE);
      }
    }
    var base =
        CText.name(
            switch (array.storage()) {
              case VECTOR -> array.name() + ".data()";
              case CONTAINER -> "(&" + array.name() + "[0])";
              default -> array.name();
            });
    return base.plus(begin).text() + ", " + base.plus(end).text();
  }

  private boolean mayOverlap(Nest.Array first, Nest.Array second) {
    boolean twoMembers =
        first.name().equals(second.name())
            && !first.member().equals(second.member())
            && first.rank() == second.rank()
            && first.rank() > 0;
    boolean unlike =
        first.content() != second.content()
            && first.content() != Nest.Content.CHARACTER
            && second.content() != Nest.Content.CHARACTER;
    boolean distinct =
        first.storage() == second.storage()
            && (first.storage() == Nest.Storage.OBJECT
                || first.storage() == Nest.Storage.RESTRICTED);
    return first.storage() != Nest.Storage.REGISTER
        && second.storage() != Nest.Storage.REGISTER
        && !twoMembers
        && !distinct
        && !(unlike && strictAliasing);
  }
}
