package dev.hotloop.model.language;

import java.util.List;

/**
 * A piece of a model as it was written: an expression or a process.
 *
 * @param token its operator, keyword, name or number
 */
record Node(Kind kind, Token token, List<Node> parts) {
  enum Kind {
    NUMBER,
    /**
     * A name, with any arguments: a value, a function, a process, or {@code delay} or {@code use}.
     */
    NAME,
    /** A resource's name, with an index. */
    ELEMENT,
    UNARY,
    /** Operands of one precedence, each but the first wrapped in an {@link #OPERAND}. */
    CHAIN,
    OPERAND,
    /** An index's name, with its bounds and perhaps a step. */
    RANGE,
    /** {@code seq} or {@code par}, with a range and a body. */
    LOOP,
    IF,
    IN_ORDER,
    AT_ONCE
  }

  Node(Kind kind, Token token, Node... parts) {
    this(kind, token, List.of(parts));
  }

  Node part(int index) {
    return parts.get(index);
  }
}
