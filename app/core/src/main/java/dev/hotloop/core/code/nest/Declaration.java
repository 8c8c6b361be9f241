package dev.hotloop.core.code.nest;

import java.io.Serializable;

/** What a name refers to. There is one object for each. */
public final class Declaration implements Serializable {
  private static final long serialVersionUID = 1L;

  public enum Kind {
    LOCAL,
    PARAMETER,
    STATIC,
    CONSTANT,
    FIELD,
    /** A bit-field, or a member of a union. */
    SHARED_FIELD,
    /** Its result depends on its arguments alone, and it changes nothing. */
    PURE_FUNCTION,
    /** {@code operator[]} of a container that keeps its elements in one piece. */
    ELEMENT_FUNCTION,
    /** {@code size()} of such a container. */
    SIZE_FUNCTION,
    /** Its {@code data()}. */
    DATA_FUNCTION,
    OTHER
  }

  /** What else is known of a function. */
  public enum Trait {
    /** It returns the lesser of its two arguments. */
    LEAST,
    GREATEST,
    /** Its container has {@code data()}. */
    WITH_DATA,
    /** So has {@code std::array}, which is nothing but its elements. */
    OF_ARRAY,
    NONE
  }

  private final String name;
  private final Trait trait;
  private final Kind kind;
  private final CType type;

  Declaration(String name, Kind kind, CType type) {
    this(name, kind, type, Trait.NONE);
  }

  private Declaration(String name, Kind kind, CType type, Trait trait) {
    this.trait = trait;
    this.name = name;
    this.kind = kind;
    this.type = type;
  }

  Declaration with(Trait known) {
    return new Declaration(name, kind, type, known);
  }

  Trait trait() {
    return trait;
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  public CType type() {
    return type;
  }

  /** Whether it is the function's own variable, and not another name for something else. */
  boolean isAutomatic() {
    return (kind == Kind.LOCAL || kind == Kind.PARAMETER)
        && type.family() != CType.Family.REFERENCE;
  }
}
