package dev.hotloop.tiling.poly;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What holds of a nest however it is transformed.
 *
 * @param tests C expressions that, tried in turn, make it safe to run transformed
 * @param context what they ensure of the sizes, in isl's notation
 * @param dependences in isl's notation
 * @param buffers by array, for the expanded temporaries
 * @param witness C that mixes every element which the nest surely writes into {@code hl_hash}
 */
public record Survey(
    List<String> tests,
    String context,
    String dependences,
    Map<Integer, Buffer> buffers,
    List<String> witness)
    implements Serializable {

  /** For each dimension, its first index and how many follow, in C. */
  public record Buffer(List<CText> firsts, List<CText> extents) implements Serializable {}
}
