package dev.hotloop.divergence.fuse;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.hotloop.core.text.Formats;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What became of a site.
 *
 * @param saved the warp instructions that the launches issue less, negative if more; null if it was
 *     not tried on one
 */
public record Decision(Site site, Status status, String reason, @Nullable Long saved) {
  public enum Status {
    FUSED,
    /** Fused on a prediction alone, since its kernel has no launch. */
    UNCHECKED,
    /** Predicted to gain, and not tried. */
    PROPOSED,
    /** Tried, and taken back. */
    REJECTED,
    UNPROFITABLE,
    REFUSED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean isKept() {
      return this == FUSED || this == UNCHECKED;
    }
  }

  /** What the model alone says. */
  public static Decision predicted(Site site) {
    if (!site.promising().isEmpty()) {
      return new Decision(site, Status.PROPOSED, "Its arms share enough work to gain.", null);
    }
    if (site.copies().stream().allMatch(copy -> copy.plan() == null)) {
      return new Decision(site, Status.REFUSED, site.copies().getFirst().obstacle(), null);
    }
    return new Decision(
        site,
        Status.UNPROFITABLE,
        "The selects and guards would cost as much as the arms share, "
            + (site.measured()
                ? "at the rate at which it diverged."
                : "if half of its executions diverge."),
        null);
  }

  static Decision fused(Site site, long saved) {
    return new Decision(
        site,
        Status.FUSED,
        "It saves " + Formats.exact(saved) + " warp instructions, and the buffers are the same.",
        saved);
  }

  /** With what a later round made of the same place: the next link of a chain, or a guard. */
  Decision then(Decision later) {
    if (!status.isKept()) {
      return later;
    }
    return status == Status.FUSED && later.status == Status.FUSED
        ? fused(site, requireNonNull(saved) + requireNonNull(later.saved))
        : this;
  }
}
