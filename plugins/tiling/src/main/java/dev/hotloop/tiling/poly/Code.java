package dev.hotloop.tiling.poly;

import java.io.Serializable;
import java.util.List;

/**
 * A plan's loops in C.
 *
 * @param lines each with a tab for each level of its nesting
 */
public record Code(List<String> lines, List<Allocation> allocations) implements Serializable {
  /** Memory that the loops need from the heap; the count of its elements is in C. */
  public record Allocation(String type, String name, String count) implements Serializable {}
}
