package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads which element of which array an expression names. */
final class Addresses {
  /** An element, or for a pointer the one that it points to. */
  record Address(Syntax base, Nest.Storage storage, List<Polynomial> subscripts, List<CType> rows) {
    Address plus(Polynomial offset) {
      var moved = new ArrayList<>(subscripts);
      moved.add(moved.removeLast().plus(offset));
      return new Address(base, storage, moved, rows);
    }

    Address inside(CType row) {
      return new Address(
          base,
          storage,
          Stream.concat(subscripts.stream(), Stream.of(Polynomial.ZERO)).toList(),
          Stream.concat(rows.stream(), Stream.of(row)).toList());
    }
  }

  record Element(int array, List<Polynomial> subscripts) {}

  private final Region region;
  private final Symbols symbols;
  private final Integers integers;
  private final Map<Declaration, Address> aliases = new HashMap<>();

  Addresses(Region region, Symbols symbols, Integers integers) {
    this.region = region;
    this.symbols = symbols;
    this.integers = integers;
  }

  void define(Declaration variable, Address address) {
    aliases.put(variable, address);
  }

  void forget(Declaration variable) {
    aliases.remove(variable);
  }

  /** Whether it is a plain variable or member, and so no element. */
  boolean isScalar(Syntax node) {
    return region
        .route(node)
        .filter(route -> !aliases.containsKey(route.steps().getFirst()))
        .isPresent();
  }

  Element element(Syntax node, Scope scope) {
    var member = new StringBuilder();
    Syntax whole = node;
    boolean pointed = false;
    while (whole.is(Kind.MEMBER)
        && whole.refersTo(Declaration.Kind.FIELD)
        && !whole.children().isEmpty()
        && !pointed) {
      member.insert(0, "." + whole.declaration().name());
      pointed = whole.last().type().isAddress();
      whole = whole.last().bare();
    }
    Address address = pointed ? pointer(whole, scope) : place(whole, scope);
    Region.Route route = region.route(address.base()).orElseThrow();
    long bytes = pointed ? node.type().bytes() : whole.type().bytes();
    String first = route.text() + "[0]".repeat(address.subscripts().size()) + member;
    var array =
        new Nest.Array(
            route.text(),
            member.toString(),
            address.storage(),
            node.type().content(),
            "__typeof__(" + first + ")",
            (int) bytes,
            address.subscripts().size(),
            extents(route.text(), address.rows(), bytes),
            false,
            false);
    return new Element(
        symbols.array(new Symbols.Key(route.steps(), member.toString(), null, false), array),
        address.subscripts());
  }

  private List<Affine> extents(String name, List<CType> rows, long elementBytes) {
    var extents = new ArrayList<Affine>();
    for (int at = 0; at < rows.size(); at++) {
      String row = name + "[0]".repeat(at + 1);
      long inner = at + 1 < rows.size() ? rows.get(at + 1).bytes() : elementBytes;
      Long value = rows.get(at).bytes() > 0 && inner > 0 ? rows.get(at).bytes() / inner : null;
      String text = "(sizeof(" + row + ") / sizeof(" + row + "[0]))";
      extents.add(Affine.of(symbols.size(text, new Nest.Size(text, value, false))));
    }
    return extents;
  }

  private static Nest.Storage storage(Syntax base) {
    if (!base.is(Kind.NAME) || base.refersTo(Declaration.Kind.OTHER)) {
      return Nest.Storage.INDIRECT;
    }
    Declaration variable = base.declaration();
    if (variable.kind() == Declaration.Kind.PARAMETER) {
      boolean pointer = variable.type().family() == CType.Family.POINTER;
      return pointer && variable.type().isRestrict()
          ? Nest.Storage.RESTRICTED
          : Nest.Storage.INDIRECT;
    }
    return variable.type().family() == CType.Family.ARRAY
        ? Nest.Storage.OBJECT
        : Nest.Storage.INDIRECT;
  }

  private Address place(Syntax node, Scope scope) {
    if (node.is(Kind.SUBSCRIPT)) {
      return pointer(node.child(0), scope).plus(integers.offset(node.last(), scope));
    }
    if (node.is(Kind.UNARY, "*")) {
      return pointer(node.last(), scope);
    }
    if (node.is(Kind.CALL)
        && node.refersTo(Declaration.Kind.ELEMENT_FUNCTION)
        && node.children().size() == 3) {
      Syntax row = node.child(0).bare();
      if (node.declaration().trait() == Declaration.Trait.OF_ARRAY && isElement(row)) {
        return place(row, scope).inside(row.type()).plus(integers.offset(node.last(), scope));
      }
      Syntax container = base(row, scope);
      boolean hasData = node.declaration().trait() != Declaration.Trait.NONE;
      if (!hasData) {
        // The guard must name its first element, which an empty one lacks.
        symbols.dereference(container, scope);
      }
      return new Address(
          container,
          hasData ? Nest.Storage.VECTOR : Nest.Storage.CONTAINER,
          List.of(integers.offset(node.last(), scope)),
          List.of());
    }
    throw unknown(node);
  }

  Address pointer(Syntax wrapped, Scope scope) {
    Syntax node = wrapped.bare();
    if (!node.type().isAddress()) {
      throw unknown(node);
    }
    Address alias = node.is(Kind.NAME) ? aliases.get(node.declaration()) : null;
    if (alias != null) {
      return alias;
    }
    if (node.is(Kind.BINARY, "+") || node.is(Kind.BINARY, "-")) {
      Polynomial offset = integers.offset(node.last(), scope);
      return pointer(node.child(0), scope)
          .plus(node.operator().equals("+") ? offset : Polynomial.ZERO.minus(offset));
    }
    if (node.is(Kind.UNARY, "&")) {
      return place(node.last().bare(), scope);
    }
    if (node.type().family() == CType.Family.ARRAY
        && (node.is(Kind.SUBSCRIPT) || node.is(Kind.UNARY, "*"))) {
      return place(node, scope).inside(node.type());
    }
    if (node.is(Kind.CALL) && node.refersTo(Declaration.Kind.DATA_FUNCTION)) {
      List<Syntax> owner = node.child(0).children();
      if (owner.size() == 1 && !owner.getFirst().type().isAddress()) {
        Syntax container = base(owner.getFirst().bare(), scope);
        return new Address(container, Nest.Storage.VECTOR, List.of(Polynomial.ZERO), List.of());
      }
    }
    Syntax base = base(node, scope);
    return new Address(base, storage(base), List.of(Polynomial.ZERO), List.of());
  }

  private static boolean isElement(Syntax node) {
    return node.is(Kind.SUBSCRIPT) || node.refersTo(Declaration.Kind.ELEMENT_FUNCTION);
  }

  private Syntax base(Syntax node, Scope scope) {
    String what = region.source().quote(node);
    if (isElement(node)) {
      throw new Refused(
          node,
          what + " is a row with storage of its own, so rows may overlap or lie anywhere.",
          "Keep the matrix in one block, and index it as `a[i * n + j]` or through `double (*a)[n]`.");
    }
    Region.Route route = region.route(node).orElseThrow(() -> unknown(node));
    if (region.changes(route)) {
      throw new Refused(
          node,
          "The pointer " + what + " changes inside the nest.",
          "Leave it fixed, and index it with the counters.");
    }
    symbols.follow(node, scope);
    return node;
  }

  private Refused unknown(Syntax node) {
    return new Refused(
        node,
        "It is not known which memory " + region.source().quote(node) + " names.",
        "Index an array, or a pointer that is set before the nest.");
  }
}
