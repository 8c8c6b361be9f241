package dev.hotloop.core.code.nest;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers a nest's sizes, arrays and assumptions while its code is read. */
final class Symbols {
  /** What tells arrays apart: the way to them, and the member or the loop of their elements. */
  record Key(List<Declaration> steps, String member, @Nullable Syntax home, boolean scalar) {}

  private final Region region;
  private final List<Nest.Size> sizes = new ArrayList<>();
  private final Map<String, Variable> sizesByName = new HashMap<>();
  private final List<Key> keys = new ArrayList<>();
  private final List<Nest.Array> arrays = new ArrayList<>();
  private final List<Nest.Assumption> assumptions = new ArrayList<>();
  private final Set<List<Declaration>> followed = new HashSet<>();

  Symbols(Region region) {
    this.region = region;
  }

  List<Nest.Size> sizes() {
    return sizes;
  }

  List<Nest.Array> arrays() {
    return arrays;
  }

  List<Nest.Assumption> assumptions() {
    return assumptions;
  }

  /** The size of this name, which may be another text for it than the one that is shown. */
  Variable size(String name, Nest.Size size) {
    return sizesByName.computeIfAbsent(
        name,
        _ -> {
          sizes.add(size);
          return Variable.size(sizes.size() - 1);
        });
  }

  int array(Key key, Nest.Array array) {
    if (!keys.contains(key)) {
      keys.add(key);
      arrays.add(array);
    }
    return keys.indexOf(key);
  }

  /** A product of sizes is a size of its own. */
  Affine affine(Polynomial linearInCounters) {
    Affine sum = Affine.ZERO;
    for (Map.Entry<List<Variable>, Long> term : linearInCounters.terms().entrySet()) {
      List<Variable> product = term.getKey();
      Affine factor =
          product.isEmpty()
              ? Affine.of(1)
              : Affine.of(product.size() == 1 ? product.getFirst() : sizeOf(product));
      sum = sum.plus(factor.times(term.getValue()));
    }
    return sum;
  }

  private Variable sizeOf(List<Variable> product) {
    List<Nest.Size> factors = product.stream().map(size -> sizes.get(size.index())).toList();
    String text =
        factors.stream()
            .map(size -> "(long)" + size.text())
            .collect(Collectors.joining(" * ", "(", ")"));
    boolean known = factors.stream().allMatch(size -> size.value() != null);
    Long value =
        known
            ? factors.stream()
                .mapToLong(size -> Objects.requireNonNull(size.value()))
                .reduce(1, Math::multiplyExact)
            : null;
    return size(text, new Nest.Size(text, value, false));
  }

  /** Takes the constant sizes in it at their present values, on the assumption that they stay. */
  Polynomial pinned(Polynomial polynomial, Syntax at) {
    Polynomial result = polynomial;
    for (Variable variable : polynomial.variables()) {
      Long value = variable.counts() ? null : sizes.get(variable.index()).value();
      if (value != null) {
        result = result.with(variable, value);
        assumptions.add(
            Scope.OUTSIDE.assume(
                Condition.equal(Affine.of(variable), Affine.of(value)),
                new Obstacle(
                    at.line(),
                    "With the present constants a loop of the nest never runs.",
                    "Remove it.")));
      }
    }
    return result;
  }

  /**
   * Notes all that is read on the way to a variable, a member or a container, since a store through
   * a pointer could change it.
   */
  void follow(Syntax wrapped, Scope scope) {
    Syntax node = wrapped.bare();
    if (node.type().isVolatile()) {
      throw new Refused(
          node,
          region.source().quote(node) + " is volatile, so its accesses must keep their order.",
          "Copy it to a plain variable before the nest.");
    }
    if (!node.children().isEmpty() && !node.is(Kind.NAME) && !node.last().bare().is(Kind.THIS)) {
      follow(node.last(), scope);
      if (node.last().type().isAddress()) {
        dereference(node.last(), scope);
      }
    }
    boolean stored = node.type().isNumber() || node.type().family() == CType.Family.POINTER;
    if (stored && node.value() == null && !isRegister(node)) {
      scalar(node);
    }
  }

  /**
   * The guard follows pointers before the nest starts, which is safe only where the nest does so.
   */
  void dereference(Syntax pointer, Scope scope) {
    List<Declaration> steps = region.route(pointer).orElseThrow().steps();
    if (scope.certain()) {
      followed.add(steps);
    } else if (!followed.contains(steps)) {
      throw new Refused(
          pointer,
          region.source().quote(pointer)
              + " is followed only under a condition, so it cannot be checked before the nest.",
          "Copy the size or pointer that the nest needs from it to a local variable first.");
    }
  }

  @CanIgnoreReturnValue
  int scalar(Syntax node) {
    Region.Route route = region.route(node).orElseThrow();
    Nest.Storage storage =
        isRegister(node)
            ? Nest.Storage.REGISTER
            : isObject(node) ? Nest.Storage.OBJECT : Nest.Storage.INDIRECT;
    return array(
        new Key(route.steps(), "", null, true),
        new Nest.Array(
            route.text(),
            "",
            storage,
            node.type().content(),
            "__typeof__(" + route.text() + ")",
            (int) node.type().bytes(),
            0,
            List.of(),
            false,
            false));
  }

  private boolean isRegister(Syntax node) {
    return node.is(Kind.NAME) && !region.escapes(node.declaration());
  }

  private static boolean isObject(Syntax node) {
    // A structured binding is of no known kind, and may be another name for anything.
    return node.is(Kind.NAME)
        && !node.refersTo(Declaration.Kind.OTHER)
        && node.declaration().type().family() != CType.Family.REFERENCE;
  }
}
