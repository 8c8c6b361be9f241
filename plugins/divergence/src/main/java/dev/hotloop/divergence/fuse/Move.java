package dev.hotloop.divergence.fuse;

import com.fasterxml.jackson.annotation.JsonValue;
import java.io.Serializable;
import java.util.Locale;

/**
 * One step of two aligned sequences.
 *
 * @param left the item of the first, which is the arm for a true condition; or {@link #NONE}
 * @param crossed whether a pair's first two operands are matched crosswise
 */
public record Move(Kind kind, int left, int right, boolean crossed) implements Serializable {
  public static final int NONE = -1;

  public enum Kind {
    /** Both items become one. */
    PAIRED,
    /** Without a partner, and harmless enough to run in every lane. */
    LOOSE,
    /** Without a partner, and behind a branch. Neighbours share theirs. */
    GUARDED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The item of a move that has only one. */
  int only() {
    return left == NONE ? right : left;
  }
}
