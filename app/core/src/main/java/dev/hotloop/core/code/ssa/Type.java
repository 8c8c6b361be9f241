package dev.hotloop.core.code.ssa;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A type of IR, with its layout on the module's target.
 *
 * @param bits of an integer, a real or a pointer
 * @param space a pointer's address space
 * @param bytes the distance between two of it in an array; 0 if it has no size
 * @param count the elements of a vector or an array
 * @param parts a struct's fields, or the one element type of a vector or an array
 * @param offsets of a struct's fields, in bytes
 */
public record Type(
    Kind kind, int bits, int space, long bytes, long count, List<Type> parts, List<Long> offsets)
    implements Serializable {
  public enum Kind {
    INTEGER,
    /** IEEE half, single or double precision. */
    REAL,
    POINTER,
    VECTOR,
    ARRAY,
    STRUCT,
    VOID,
    OTHER
  }

  /** A scalar within a value, and where it lies when the value is in memory. */
  public record Leaf(Type type, long offset) {}

  public boolean isScalar() {
    return kind == Kind.INTEGER || kind == Kind.REAL || kind == Kind.POINTER;
  }

  /** A vector's element type; any other type is its own. */
  public Type element() {
    return kind == Kind.VECTOR ? parts.getFirst() : this;
  }

  public Type part(long index) {
    return parts.get(kind == Kind.STRUCT ? (int) index : 0);
  }

  public long offset(long index) {
    return kind == Kind.STRUCT ? offsets.get((int) index) : index * part(0).bytes();
  }

  public long partCount() {
    return kind == Kind.STRUCT ? parts.size() : count;
  }

  public long leafCount() {
    return switch (kind) {
      case VOID -> 0;
      case STRUCT -> parts.stream().mapToLong(Type::leafCount).sum();
      case VECTOR, ARRAY -> count * part(0).leafCount();
      default -> 1;
    };
  }

  /** In order. A large array has very many: ask {@link #leafCount} first. */
  public List<Leaf> leaves() {
    var leaves = new ArrayList<Leaf>();
    addLeaves(0, leaves);
    return leaves;
  }

  private void addLeaves(long start, List<Leaf> leaves) {
    if (isScalar() || kind == Kind.OTHER) {
      leaves.add(new Leaf(this, start));
    }
    for (long i = 0; i < partCount(); i++) {
      part(i).addLeaves(start + offset(i), leaves);
    }
  }
}
