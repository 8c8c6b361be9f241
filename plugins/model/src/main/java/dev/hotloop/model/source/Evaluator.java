package dev.hotloop.model.source;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.code.nest.CType;
import dev.hotloop.core.code.nest.Declaration;
import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.language.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Walks expressions: it adds their work, and gives their values where these do not depend on data.
 */
final class Evaluator {
  private static final double SIMPLE = 0.4;
  private static final double REAL_DIVISION = 4;
  private static final double WHOLE_DIVISION = 6;
  private static final String SELF = "this";

  private final Walk walk;
  private final Calls calls;

  Evaluator(Walk walk, Statements statements) {
    this.walk = walk;
    calls = new Calls(walk, this, statements);
  }

  static Walk.Slot self() {
    return new Walk.Slot(Expr.ZERO, SELF);
  }

  /** The value alone, without its work. */
  @Nullable Expr peek(Syntax node) {
    Map<Walk.Slot, Walk.Held> before = new HashMap<>(walk.slots);
    var value = new ArrayList<@Nullable Expr>();
    walk.apart(() -> value.add(value(node)));
    walk.slots = before;
    return value.getFirst();
  }

  @CanIgnoreReturnValue
  @Nullable Expr value(Syntax node) {
    walk.visit();
    if (node.value() != null && node.all().noneMatch(part -> part.target().isPresent())) {
      return Expr.of((long) node.value());
    }
    return switch (node.kind()) {
      case PARENTHESES -> value(node.last());
      case CONVERSION, CAST -> converted(node);
      case LITERAL -> literal(node);
      case NAME, MEMBER, SUBSCRIPT -> read(node);
      case THIS ->
          walk.slots.getOrDefault(self(), new Walk.Held(walk.names.opaque(SELF), 0)).value();
      case UNARY -> unary(node);
      case BINARY -> binary(node);
      case ASSIGNMENT -> assignment(node);
      case CHOICE -> choice(node);
      case CALL -> isElement(node) ? read(node) : calls.call(node);
      case SIZEOF -> null;
      default -> {
        if (node.hasLoop() || node.is(Syntax.Kind.LAMBDA)) {
          walk.gap(
              node,
              "The code inside this "
                  + (node.is(Syntax.Kind.LAMBDA) ? "lambda" : "expression")
                  + " is left out.");
        } else {
          node.children().forEach(this::value);
        }
        yield null;
      }
    };
  }

  private @Nullable Expr converted(Syntax node) {
    Expr value = value(node.last());
    if (value == null || !node.type().isInteger()) {
      return value;
    }
    if (node.type().bytes() < Integer.BYTES && !value.isConstant()) {
      return node.type().spelling().matches("_?[Bb]ool")
          ? Values.truth(value)
          : node.last().type().bytes() > node.type().bytes() ? null : value;
    }
    return node.last().type().family() == CType.Family.FLOATING
        ? Values.kept(value.floor())
        : value;
  }

  private @Nullable Expr literal(Syntax node) {
    String text =
        walk.file().text(node.range().begin(), node.range().end()).replaceFirst("[fFlL]$", "");
    return text.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?")
        ? Expr.of(Double.parseDouble(text))
        : null;
  }

  private static boolean isElement(Syntax node) {
    return node.refersTo(Declaration.Kind.ELEMENT_FUNCTION)
        && node.is(Syntax.Kind.CALL)
        && node.children().size() == 3;
  }

  private static boolean isScalar(CType type) {
    return type.isNumber() || type.family() == CType.Family.POINTER;
  }

  /** libclang shows a parameter as the array that it was declared as. */
  private static boolean isVariable(Syntax node) {
    return node.is(Syntax.Kind.NAME)
        && (isScalar(node.type())
            || (node.type().isAddress() && node.refersTo(Declaration.Kind.PARAMETER)));
  }

  /** An array or an object has its address for a value. */
  private @Nullable Expr read(Syntax node) {
    if (isVariable(node)) {
      return held(Walk.Slot.of(Expr.ZERO, node.declaration()), node);
    }
    Expr address = address(node);
    if (!isScalar(node.type())) {
      return address;
    }
    access(node, address, false);
    if (address == null) {
      return null;
    }
    if (node.is(Syntax.Kind.MEMBER) && !varies(address)) {
      return held(Walk.Slot.of(address, node.declaration()), node);
    }
    return node.type().isNumber()
        ? null
        : behind(address, node.is(Syntax.Kind.MEMBER) ? node.declaration().name() : "");
  }

  private static boolean varies(Expr value) {
    return value.symbols().stream().anyMatch(symbol -> symbol.number() != 0);
  }

  /** What a pointer in memory leads to. An array of pointers is taken for the rows of a matrix. */
  Expr behind(Expr address, String member) {
    Expr array =
        address.only(product ->
            product.powers().size() == 1
                && product.powers().keySet().stream().allMatch(Names::isOpaque));
    return walk.names
        .opaque(List.of(array, member))
        .plus(
            address
                .minus(array)
                .times(walk.names.opaque("row"))
                .times(walk.names.opaque("length")));
  }

  /** A whole number that is unknown, but is not set in a loop, becomes a parameter. */
  @Nullable Expr held(Walk.Slot slot, Syntax use) {
    Walk.Held held = walk.slots.get(slot);
    if (held != null && held.value() != null) {
      return held.value();
    }
    if (!use.type().isNumber()) {
      return walk.names.opaque(slot);
    }
    boolean steady =
        held == null
            ? walk.changing.stream().noneMatch(set -> set.contains(slot.variable()))
            : held.setting() != 0;
    if (!steady || !use.type().isInteger()) {
      return null;
    }
    Place place = walk.place(use);
    String name =
        use.is(Syntax.Kind.CALL)
            ? walk.file()
                .text(use.range().begin(), use.range().end())
                .replaceAll("\\W+", "_")
                .replaceFirst("_$", "")
            : use.declaration().name();
    Expr size =
        walk.names.parameter(
            List.of(slot, held == null ? 0 : held.setting()),
            new Parameter(name, Parameter.Kind.SIZE, null, "its value at line " + place.line()),
            use.parent() != null && use.parent().target().filter(use::equals).isPresent()
                ? null
                : new Gauge.Value(walk.file(), use.range().begin(), use.range().end()));
    if (held != null) {
      walk.computed.addAll(size.symbols());
    }
    return size;
  }

  @Nullable Expr address(Syntax wrapped) {
    Syntax node = wrapped.bare();
    return switch (node.kind()) {
      case NAME -> {
        Walk.Slot slot = Walk.Slot.of(Expr.ZERO, node.declaration());
        Walk.Held bound = isScalar(node.type()) ? null : walk.slots.get(slot);
        yield bound != null && bound.value() != null
            ? bound.value()
            : walk.names.opaque(List.of("place", slot));
      }
      case MEMBER -> {
        Expr owner =
            node.children().isEmpty()
                ? walk.slots.getOrDefault(self(), new Walk.Held(walk.names.opaque(SELF), 0)).value()
                : value(node.last());
        // A member that is an array or a container is one of its own.
        yield owner == null || isScalar(node.type()) || varies(owner)
            ? owner
            : walk.names.opaque(List.of(owner, node.declaration().name()));
      }
      case SUBSCRIPT -> element(value(node.child(0)), value(node.child(1)), node.type().bytes());
      case UNARY -> node.operator().equals("*") ? value(node.child(0)) : null;
      case CALL -> {
        Expr container = isElement(node) ? value(node.child(0)) : null;
        yield isElement(node)
            ? element(
                container == null ? null : behind(container, ""),
                value(node.child(2)),
                node.type().bytes())
            : null;
      }
      default -> null;
    };
  }

  /** A row of unknown length is taken to be long. */
  private @Nullable Expr element(@Nullable Expr array, @Nullable Expr index, long bytes) {
    return array == null || index == null
        ? null
        : array.plus(
            index.times(
                bytes > 0
                    ? Expr.of(bytes)
                    : walk.names.opaque("row").times(walk.names.opaque("length"))));
  }

  private void access(Syntax node, @Nullable Expr address, boolean writes) {
    walk.spend(SIMPLE, 0);
    Syntax array = node;
    while (!array.children().isEmpty()
        && (array.is(Syntax.Kind.SUBSCRIPT) || array.is(Syntax.Kind.MEMBER))
        && (array.equals(node) || array.type().family() != CType.Family.POINTER)) {
      array = array.child(0).bare();
    }
    long size = array.type().family() == CType.Family.ARRAY ? Math.max(0, array.type().bytes()) : 0;
    if (address == null && size == 0 && !walk.levels.isEmpty()) {
      walk.gap(
          node,
          "An address here depends on data, and the size of its array is not known. It is taken to hit the cache.");
    }
    walk.add(
        new Work.Access(
            address, node.type().bytes(), writes, Expr.of(size), List.copyOf(walk.levels)));
  }

  private @Nullable Expr unary(Syntax node) {
    Syntax operand = node.child(0);
    if (node.isStep()) {
      Expr old =
          update(
              operand,
              held ->
                  moved(operand.type(), node.operator().contains("+") ? "+" : "-", held, Expr.ONE));
      return node.operator().startsWith("x")
          ? old
          : moved(operand.type(), node.operator().contains("+") ? "+" : "-", old, Expr.ONE);
    }
    return switch (node.operator()) {
      case "*" -> read(node);
      case "&" -> {
        if (isVariable(operand.bare()) && operand.type().isNumber()) {
          walk.set(Walk.Slot.of(Expr.ZERO, operand.bare().declaration()), null);
        }
        yield address(operand);
      }
      case "-" -> Values.binary("-", Expr.ZERO, value(operand), true);
      case "!" -> Values.binary("-", Expr.ONE, Values.truth(value(operand)), true);
      case "+" -> value(operand);
      default -> {
        value(operand);
        yield null;
      }
    };
  }

  /** An operation whose left operand may be a pointer. */
  private @Nullable Expr moved(
      CType type, String operator, @Nullable Expr left, @Nullable Expr right) {
    if (!type.isAddress()) {
      return Values.binary(operator, left, right, type.isInteger());
    }
    return element(
        left, operator.equals("-") && right != null ? right.times(-1) : right, type.elementBytes());
  }

  private void operate(String operator, CType type, Syntax right) {
    boolean real = type.family() == CType.Family.FLOATING;
    boolean divides = operator.matches("[/%]") && (real || right.bare().value() == null);
    walk.spend(divides ? (real ? REAL_DIVISION : WHOLE_DIVISION) : SIMPLE, real ? 1 : 0);
  }

  private @Nullable Expr binary(Syntax node) {
    String operator = node.operator();
    Expr left = value(node.child(0));
    Expr right = value(node.child(1));
    operate(operator, node.type(), node.child(1));
    if (operator.equals("&&") || operator.equals("||")) {
      Expr a = Values.truth(left);
      Expr b = Values.truth(right);
      return a == null || b == null
          ? null
          : Values.kept(operator.equals("&&") ? a.times(b) : a.not().times(b.not()).not());
    }
    if (operator.equals(",")) {
      return right;
    }
    if (node.type().isAddress()) {
      return node.child(0).type().isAddress()
          ? moved(node.type(), operator, left, right)
          : moved(node.type(), operator, right, left);
    }
    CType operands = node.child(0).type();
    Expr result = Values.binary(operator, left, right, operands.family() != CType.Family.FLOATING);
    if (result != null && operands.isAddress() && operator.equals("-")) {
      result = Values.binary("/", result, Expr.of(Math.max(1, operands.elementBytes())), true);
    }
    return result == null || result.symbols().stream().anyMatch(Names::isOpaque) ? null : result;
  }

  private @Nullable Expr assignment(Syntax node) {
    Syntax target = node.child(0);
    Expr right = value(node.child(1));
    if (node.operator().equals("=")) {
      store(target.bare(), isVariable(target.bare()) ? null : address(target), right);
      return right;
    }
    String operator = node.operator().replace("=", "");
    operate(operator, node.type(), node.child(1));
    Expr known =
        node.child(1).type().family() == CType.Family.FLOATING && target.type().isInteger()
            ? null
            : right;
    return moved(
        target.type(),
        operator,
        update(target, old -> moved(target.type(), operator, old, known)),
        known);
  }

  /** Returns the old value. */
  private @Nullable Expr update(Syntax wrapped, Function<@Nullable Expr, @Nullable Expr> change) {
    Syntax target = wrapped.bare();
    Expr address = isVariable(target) ? null : address(target);
    Expr old = null;
    if (isVariable(target)) {
      old = read(target);
    } else {
      access(target, address, false);
    }
    store(target, address, change.apply(old));
    return old;
  }

  private void store(Syntax target, @Nullable Expr address, @Nullable Expr value) {
    if (isVariable(target)) {
      walk.set(Walk.Slot.of(Expr.ZERO, target.declaration()), value);
      return;
    }
    access(target, address, true);
    if (target.is(Syntax.Kind.MEMBER) && address != null && !varies(address)) {
      walk.set(Walk.Slot.of(address, target.declaration()), value);
    }
  }

  /** A callee has set it through a reference, and the work of that is counted there. */
  void overwrite(Syntax target, @Nullable Expr value) {
    walk.apart(() -> store(target, isVariable(target) ? null : address(target), value));
  }

  /** Both arms are counted, as the compiler mostly computes both. */
  private @Nullable Expr choice(Syntax node) {
    walk.spend(SIMPLE, 0);
    return Values.choose(
        Values.truth(value(node.child(0))), value(node.child(1)), value(node.last()));
  }
}
