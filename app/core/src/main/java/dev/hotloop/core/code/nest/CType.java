package dev.hotloop.core.code.nest;

/**
 * A type, as far as loop nests care.
 *
 * @param bytes negative where unknown
 * @param spelling without qualifiers
 */
record CType(
    Family family,
    long bytes,
    String spelling,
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

  static final CType NONE = new CType(Family.OTHER, -1, "", false, false, false);

  boolean isInteger() {
    return family == Family.SIGNED || family == Family.UNSIGNED;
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
