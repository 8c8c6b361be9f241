package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sees whether an assignment gives the same bits when vectors stand in for its elements. */
final class Lanewise {
  /** A float holds every integer up to this. */
  private static final long EXACT = 1 << 24;

  private Lanewise() {}

  /**
   * The depths of the counters along which it does. A product must move with the counter if it is
   * added to anything: compilers fuse it with the sum only where both are vectors, or neither.
   */
  static Set<Integer> counters(Syntax node, List<Declaration> counters) {
    CType type = node.type();
    if (!node.is(Kind.ASSIGNMENT)
        || !node.operator().matches("[-+*/]?=")
        || !type.spelling().matches("float|double")
        || !isUniform(node.last(), type)) {
      return Set.of();
    }
    List<Syntax> products = node.all().filter(Lanewise::isAddedProduct).toList();
    return IntStream.range(0, counters.size())
        .filter(depth ->
            products.stream()
                .allMatch(
                    product -> product.all().anyMatch(part -> part.names(counters.get(depth)))))
        .boxed()
        .collect(Collectors.toUnmodifiableSet());
  }

  private static boolean isUniform(Syntax wrapped, CType type) {
    Syntax node = wrapped.bare();
    Long whole = node.value();
    if (node.is(Kind.LITERAL) && node.type().isInteger()) {
      return whole != null && Math.abs(whole) <= EXACT;
    }
    boolean operands = node.children().stream().allMatch(child -> isUniform(child, type));
    return node.type().isLike(type)
        && switch (node.kind()) {
          case LITERAL, NAME, MEMBER, SUBSCRIPT -> true;
          case BINARY -> node.operator().matches("[-+*/]") && operands;
          case UNARY -> node.operator().equals("*") || (node.operator().equals("-") && operands);
          default -> false;
        };
  }

  private static boolean isAddedProduct(Syntax node) {
    return node.is(Kind.BINARY, "*")
        && !node.type().isInteger()
        && node.ancestors()
            .filter(outer -> !outer.isWrapper() && !outer.is(Kind.UNARY))
            .limit(1)
            .anyMatch(outer -> outer.operator().matches("[-+]=?"));
  }
}
