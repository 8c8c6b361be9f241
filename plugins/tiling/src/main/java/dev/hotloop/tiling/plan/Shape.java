package dev.hotloop.tiling.plan;

import dev.hotloop.core.code.nest.Affine;
import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;

/**
 * A legal order for a nest's statements, whatever the sizes of its tiles.
 *
 * @param steps by statement, outermost first. Statements share a loop while their steps agree
 */
public record Shape(
    String name, SortedMap<Integer, List<Step>> steps, List<Band> bands, List<Kernel> kernels)
    implements Serializable {

  public sealed interface Step extends Serializable {}

  /** A place among siblings. */
  public record Position(int value) implements Step {}

  /** A loop over a function of the statement's counters; parallel if it carries no dependence. */
  public record Loop(Affine row, boolean parallel) implements Step {}

  /** The loops over the tiles of a band, with the statement's row for each of its members. */
  public record Tiles(int band, List<Affine> rows) implements Step {}

  /** Loops that may be tiled, and run in any order. */
  public record Band(List<Integer> statements, List<Member> members) implements Serializable {}

  public record Member(String name, boolean parallel) implements Serializable {}

  /** Whether it is the same order, under whatever name. */
  public boolean sameAs(Shape other) {
    return steps.equals(other.steps);
  }
}
