package dev.hotloop.core.code.nest;

/**
 * A type, as far as loop nests care.
 *
 * @param bytes negative where unknown
 * @param spelling without qualifiers
 * @param pointee libclang's number for the kind of type that it points to or holds; else 0
 */
record CType(
    Family family,
    long bytes,
    String spelling,
    int pointee,
    boolean isConst,
    boolean isVolatile,
    boolean isRestrict) {
  enum Family {
    SIGNED,
    UNSIGNED,
    FLOATING,
    POINTER,
    ARRAY,
    REFERENCE,
    OTHER
  }

  static final CType NONE = new CType(Family.OTHER, -1, "", 0, false, false, false);

  boolean isInteger() {
    return family == Family.SIGNED || family == Family.UNSIGNED;
  }

  boolean isLike(CType other) {
    return family == other.family && bytes == other.bytes;
  }

  boolean isNumber() {
    return isInteger() || family == Family.FLOATING;
  }

  /** libclang shows a parameter as the array that it was declared as. */
  boolean isAddress() {
    return family == Family.POINTER || family == Family.ARRAY;
  }

  Nest.Content content() {
    if (isInteger()) {
      return bytes == 1 ? Nest.Content.CHARACTER : Nest.Content.INTEGER;
    }
    return family == Family.FLOATING ? Nest.Content.FLOATING : Nest.Content.POINTER;
  }
}
