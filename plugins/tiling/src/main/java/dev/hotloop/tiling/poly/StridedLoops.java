package dev.hotloop.tiling.poly;

import dev.hotloop.tiling.plan.Dimension.Scan;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes loops over tiles and blocks, one at a time. Code inside sees a loop's variable as a free
 * parameter. isl then meets no division, which makes it many times quicker and its code plainer.
 */
record StridedLoops(AstWriter writer, CPrinter printer, Lines lines) {
  /** What isl prints as C and reads back with the same meaning. */
  private static final Pattern READABLE = Pattern.compile("[\\w +*(),<>=&|-]*");

  /** Writes a loop, by statement over the multiples of the stride that its row reaches. */
  void write(Region region, Map<Integer, Scan> scans, Consumer<Region> body) {
    Polyhedra polyhedra = region.polyhedra();
    Ref values =
        region
            .possible()
            .op("apply", polyhedra.map(each(polyhedra, scans, row -> " -> T[" + row + "]")))
            .op("remove_divs")
            .op("coalesce");
    if (values.isEmpty()) {
      return;
    }
    Ast node =
        writer.generate(
            polyhedra.map("T[x] -> [x]").op("intersect_domain", values),
            region.known(),
            List.of("[x] -> atomic[0]"));
    Region inside = region;
    int tests = 0;
    while (node instanceof Ast.If choice && choice.otherwise() == null) {
      lines.open("if (" + printer.print(choice.test()).text() + ")");
      inside = learn(inside, choice.test(), "%s");
      node = choice.then();
      tests++;
    }
    loop(inside, node, scans, body);
    for (; tests > 0; tests--) {
      lines.close();
    }
  }

  private void loop(Region region, Ast node, Map<Integer, Scan> scans, Consumer<Region> body) {
    Polyhedra polyhedra = region.polyhedra();
    int stride = scans.values().iterator().next().stride();
    String variable = Region.variable(region.depth());
    Ref start =
        switch (node) {
          case Ast.For loop when loop.step() == 1 -> loop.start();
          case Ast.Call only -> only.arguments().getFirst();
          default -> throw new Isl.GaveUp("tiles that no one loop reaches");
        };
    CText first = roundedDown(start, stride, region);
    var head =
        node instanceof Ast.For loop
            ? new AstWriter.Head(variable, first, loop.test(), stride)
            : new AstWriter.Head(variable, first, start, true, stride);
    Region bounded =
        learn(
            learn(region, start, variable + " + " + stride + " > %s"),
            head.last(),
            variable + (head.inclusive() ? " <= %s" : " < %s"));
    Ref within =
        polyhedra.set(
            each(
                polyhedra,
                scans,
                row -> " : " + variable + " <= " + row + " < " + variable + " + " + stride));
    List<AstWriter.Use> uses =
        scans.entrySet().stream()
            .map(entry ->
                new AstWriter.Use(
                    polyhedra.nest().statements().get(entry.getKey()), entry.getValue()))
            .toList();
    writer.loop(
        head,
        uses,
        false,
        () ->
            body.accept(
                aligned(bounded, stride)
                    .with(region.runs().op("intersect", within))
                    .deeper(stride)));
  }

  private static String each(
      Polyhedra polyhedra, Map<Integer, Scan> scans, Function<String, String> tail) {
    return scans.entrySet().stream()
        .map(entry ->
            polyhedra.run(entry.getKey()) + tail.apply(Notation.of(entry.getValue().row())))
        .collect(Collectors.joining("; "));
  }

  /** To know less is always safe, and only leaves more tests inside. */
  private static Region learn(Region region, Ref expression, String fact) {
    String text = expression.cText();
    if (!READABLE.matcher(text).matches()) {
      return region;
    }
    return region.knowing(region.knowing(fact.formatted(text)).known().hull());
  }

  /** What follows for the next loop's variable from its being a multiple of its stride. */
  private static Region aligned(Region region, int stride) {
    if (stride == 1) {
      return region;
    }
    String variable = Region.variable(region.depth());
    String end = variable + " + " + stride;
    Region aligned = region.implies(end + " > 0") ? region.knowing(variable + " >= 0") : region;
    for (int depth = 0; depth < region.depth(); depth++) {
      String outer = Region.variable(depth);
      String outerEnd = outer + " + " + region.strides().get(depth);
      if (region.strides().get(depth) % stride == 0) {
        aligned =
            aligned.implies(end + " > " + outer)
                ? aligned.knowing(variable + " >= " + outer)
                : aligned;
        aligned =
            aligned.implies(variable + " < " + outerEnd)
                ? aligned.knowing(end + " <= " + outerEnd)
                : aligned;
      }
    }
    return aligned;
  }

  private CText roundedDown(Ref value, int stride, Region region) {
    String text = value.cText();
    CText printed = printer.print(value);
    if (stride == 1
        || (text.matches("o\\d+")
            && region.strides().get(Integer.parseInt(text.substring(1))) % stride == 0)) {
      return printed;
    }
    if (text.matches("-?\\d+")) {
      return CText.number(Math.floorDiv(Long.parseLong(text), stride) * stride);
    }
    if (CPrinter.isMaximum(value)) {
      return CPrinter.operands(value).stream()
          .map(operand -> roundedDown(operand, stride, region))
          .reduce((left, right) -> CPrinter.macro("HL_MAX", left, right))
          .orElseThrow();
    }
    boolean natural = READABLE.matcher(text).matches() && region.implies(text + " >= 0");
    String quotient =
        natural
            ? printed.within(CText.PRODUCT) + " / " + stride
            : "HL_FLOOR(" + printed.text() + ", " + stride + ")";
    return new CText(quotient + " * " + stride, CText.PRODUCT, printed.wide() || !natural);
  }
}
