package dev.hotloop.core.code.nest;

import java.io.Serializable;
import java.util.List;

/**
 * The loops of one source file.
 *
 * @param text the file's bytes, as Latin-1
 */
public record FileNests(
    String file, String text, List<Nest> nests, List<Refusal> refusals, Target target)
    implements Serializable {

  /**
   * A loop that is not an affine nest. It may hold some that are.
   *
   * @param wrappable whether it could stand in braces of its own
   */
  public record Refusal(Nest.Span span, String function, Obstacle obstacle, boolean wrappable)
      implements Serializable {}

  /** What the file is compiled for, and how. */
  public record Target(int vectorBytes, int vectorRegisters, boolean strictAliasing, boolean openMp)
      implements Serializable {}
}
