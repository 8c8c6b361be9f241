package dev.hotloop.core.code.nest;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node of clang's syntax tree. Nodes are equal only to themselves. */
public final class Syntax implements Serializable {
  private static final long serialVersionUID = 1L;

  public enum Kind {
    FOR,
    /** Any other loop. */
    WHILE,
    IF,
    SWITCH,
    BLOCK,
    DECLARATIONS,
    VARIABLE,
    EMPTY,
    JUMP,
    RETURN,
    LABEL,
    /** A statement under a pragma or an attribute. */
    DIRECTIVE,
    LAMBDA,
    NAME,
    MEMBER,
    THIS,
    CALL,
    LITERAL,
    SIZEOF,
    PARENTHESES,
    /** One that is not written. */
    CONVERSION,
    CAST,
    UNARY,
    BINARY,
    ASSIGNMENT,
    CHOICE,
    SUBSCRIPT,
    OTHER
  }

  /** Bytes of the main file. */
  public record Range(int begin, int end) implements Serializable {
    boolean overlaps(Range other) {
      return begin < other.end && other.begin < end;
    }

    boolean contains(Range other) {
      return begin <= other.begin && other.end <= end;
    }
  }

  /**
   * Where a node is.
   *
   * @param whole its text, with the whole of each macro that it starts or ends in
   * @param written the same, but within a macro's argument where it is written there
   */
  record Where(int line, Range whole, Range written) implements Serializable {}

  /**
   * What a node stands for.
   *
   * @param operator of a jump its keyword; of a literal the macro that is defined as it, if any; of
   *     a name the scope that is written before it
   * @param value of a constant integer
   */
  record Meaning(
      CType type, String operator, @Nullable Long value, @Nullable Declaration declaration)
      implements Serializable {}

  private final Kind kind;
  private final Where where;
  private final Meaning meaning;
  private final List<Syntax> children;
  private @Nullable Syntax parent;

  Syntax(Kind kind, Where where, Meaning meaning, List<Syntax> children) {
    this.kind = kind;
    this.where = where;
    this.meaning = meaning;
    this.children = children;
    children.forEach(child -> child.parent = this);
  }

  public Kind kind() {
    return kind;
  }

  public boolean is(Kind wanted) {
    return kind == wanted;
  }

  public boolean is(Kind wanted, String operator) {
    return kind == wanted && operator().equals(operator);
  }

  public int line() {
    return where.line();
  }

  public Range range() {
    return where.whole();
  }

  Range written() {
    return where.written();
  }

  public CType type() {
    return meaning.type();
  }

  public String operator() {
    return meaning.operator();
  }

  public @Nullable Long value() {
    return meaning.value();
  }

  public boolean refersTo(Declaration.Kind wanted) {
    return meaning.declaration() != null && meaning.declaration().kind() == wanted;
  }

  public boolean refersToSomething() {
    return meaning.declaration() != null;
  }

  /** Of a name, a member, a call or a variable. */
  public Declaration declaration() {
    return Objects.requireNonNull(meaning.declaration());
  }

  public boolean names(Declaration variable) {
    return (is(Kind.NAME) || is(Kind.VARIABLE)) && variable.equals(meaning.declaration());
  }

  public List<Syntax> children() {
    return children;
  }

  public Syntax child(int index) {
    return children.get(index);
  }

  public Syntax last() {
    return children.getLast();
  }

  public @Nullable Syntax parent() {
    return parent;
  }

  /** Innermost first. */
  public Stream<Syntax> ancestors() {
    return Stream.iterate(parent, Objects::nonNull, node -> Objects.requireNonNull(node).parent);
  }

  public boolean isWithin(Syntax outer) {
    return equals(outer) || ancestors().anyMatch(outer::equals);
  }

  /** Itself and all below it, in the order of the text. */
  public Stream<Syntax> all() {
    var nodes = new ArrayList<Syntax>();
    collect(nodes);
    return nodes.stream();
  }

  private void collect(List<Syntax> nodes) {
    nodes.add(this);
    children.forEach(child -> child.collect(nodes));
  }

  public boolean hasLoop() {
    return all().anyMatch(node -> node.is(Kind.FOR) || node.is(Kind.WHILE));
  }

  boolean isWrapper() {
    return is(Kind.PARENTHESES) || is(Kind.CONVERSION);
  }

  /** Without parentheses and unwritten conversions. */
  public Syntax bare() {
    return isWrapper() ? last().bare() : this;
  }

  public boolean isStep() {
    return is(Kind.UNARY) && (operator().contains("++") || operator().contains("--"));
  }

  /** What it assigns to, steps or declares. */
  public Optional<Syntax> target() {
    if (is(Kind.ASSIGNMENT) || isStep()) {
      return Optional.of(child(0).bare());
    }
    return is(Kind.VARIABLE) ? Optional.of(this) : Optional.empty();
  }

  /** The statements of a block, or else itself. */
  public List<Syntax> statements() {
    return is(Kind.BLOCK) ? children : List.of(this);
  }
}
