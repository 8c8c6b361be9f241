package dev.hotloop.tiling.poly;

import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loops that isl generates. The numbers are those of isl/ast_type.h. */
sealed interface Ast {
  /** A loop over one dimension of the schedule. */
  record For(int depth, Ref start, Ref test, long step, Ast body) implements Ast {}

  record If(Ref test, Ast then, @Nullable Ast otherwise) implements Ast {}

  record Block(List<Ast> parts) implements Ast {}

  record Call(String name, List<Ref> arguments) implements Ast {}

  static Ast of(Ref node) {
    return switch (node.number("get_type")) {
      case 1 ->
          new For(
              Integer.parseInt(
                  CPrinter.identifier(node.get("ast_expr", "for_get_iterator")).substring(1)),
              node.get("ast_expr", "for_get_init"),
              node.get("ast_expr", "for_get_cond"),
              Long.parseLong(node.get("ast_expr", "for_get_inc").get("val", "get_val").text()),
              of(node.get("ast_node", "for_get_body")));
      case 2 ->
          new If(
              node.get("ast_expr", "if_get_cond"),
              of(node.get("ast_node", "if_get_then")),
              node.is("if_has_else") ? of(node.get("ast_node", "if_get_else")) : null);
      case 3 ->
          new Block(
              node.get("ast_node_list", "block_get_children").items().stream()
                  .map(Ast::of)
                  .toList());
      default -> {
        List<Ref> operands = CPrinter.operands(node.get("ast_expr", "user_get_expr"));
        yield new Call(
            CPrinter.identifier(operands.getFirst()), operands.subList(1, operands.size()));
      }
    };
  }

  default List<Ast> children() {
    return switch (this) {
      case For loop -> List.of(loop.body());
      case If choice ->
          choice.otherwise() == null
              ? List.of(choice.then())
              : List.of(choice.then(), choice.otherwise());
      case Block block -> block.parts();
      case Call _ -> List.of();
    };
  }

  default Stream<String> calls() {
    return this instanceof Call call
        ? Stream.of(call.name())
        : children().stream().flatMap(Ast::calls);
  }

  default boolean isStraight() {
    return this instanceof Call
        || (this instanceof Block block && block.parts().stream().allMatch(Ast::isStraight));
  }
}
