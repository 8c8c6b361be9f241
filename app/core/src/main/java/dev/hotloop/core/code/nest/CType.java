package dev.hotloop.core.code.nest;

import java.io.Serializable;

/**
 * A type, as far as loop nests care.
 *
 * @param bytes negative where unknown
 * @param spelling without qualifiers
 * @param pointee libclang's number for the kind of type that it points to or holds; else 0
 * @param elementBytes the size of that type; negative where unknown
 */
public record CType(
    Family family,
    long bytes,
    String spelling,
    int pointee,
    long elementBytes,
    boolean isConst,
    boolean isVolatile,
    boolean isRestrict)
    implements Serializable {
  public enum Family {
    SIGNED,
    UNSIGNED,
    FLOATING,
    POINTER,
    ARRAY,
    REFERENCE,
    OTHER
  }

  static final CType NONE = new CType(Family.OTHER, -1, "", 0, -1, false, false, false);

  public boolean isInteger() {
    return family == Family.SIGNED || family == Family.UNSIGNED;
  }

  boolean isLike(CType other) {
    return family == other.family && bytes == other.bytes;
  }

  public boolean isNumber() {
    return isInteger() || family == Family.FLOATING;
  }

  /** libclang shows a parameter as the array that it was declared as. */
  public boolean isAddress() {
    return family == Family.POINTER || family == Family.ARRAY;
  }

  Nest.Content content() {
    if (isInteger()) {
      return bytes == 1 ? Nest.Content.CHARACTER : Nest.Content.INTEGER;
    }
    return family == Family.FLOATING ? Nest.Content.FLOATING : Nest.Content.POINTER;
  }
}
