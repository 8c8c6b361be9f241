package dev.hotloop.core.code;

import dev.hotloop.core.Provenance;
import java.util.List;
import java.util.Map;

/**
 * All that a plugin says about code, as plain data.
 *
 * @param heat each line's share of the whole cost, from 0 to 1
 * @param ranges loops and other regions; a click inside one selects the innermost
 * @param tints colours behind single words
 */
public record Annotations(
    List<Column> columns,
    Map<Anchor, Double> heat,
    List<Range> ranges,
    List<Finding> findings,
    List<Tint> tints) {
  public static final Annotations NONE = new Annotations(List.of(), Map.of(), List.of(), List.of());

  public Annotations(
      List<Column> columns, Map<Anchor, Double> heat, List<Range> ranges, List<Finding> findings) {
    this(columns, heat, ranges, findings, List.of());
  }

  /** The characters of a line of source or IR from index {@code from} up to {@code to}. */
  public record Tint(Anchor anchor, int from, int to, Tone tone) {}

  /** Three colours for an ordered property, told apart without colour vision too. */
  public enum Tone {
    COOL,
    MILD,
    WARM
  }

  /** A metric column. It is shown in each layer in which it has a cell. */
  public record Column(
      String title, String description, Provenance provenance, Map<Anchor, Cell> cells) {}

  /** A value as it is shown; a faint one rests on too little evidence. */
  public record Cell(String text, boolean faint) {}

  /**
   * A region of code, with its lines in every layer.
   *
   * @param id unique within these annotations
   * @param depth 1 for an outermost region
   * @param share of the whole cost; among equally deep ranges on one line the costliest is selected
   * @param head the line that stands for it, usually a loop's first source line
   */
  public record Range(
      String id, String title, int depth, double share, Anchor head, List<Span> spans) {}

  /** The positions from {@code first} to {@code last}, both included, of one listing. */
  public record Span(Layer layer, String listing, long first, long last) {
    public boolean contains(Anchor anchor) {
      return anchor.layer() == layer
          && anchor.position() >= first
          && anchor.position() <= last
          && anchor.listing().equals(listing);
    }
  }
}
