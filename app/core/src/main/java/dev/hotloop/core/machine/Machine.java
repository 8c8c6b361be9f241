package dev.hotloop.core.machine;

import java.io.Serializable;
import java.util.List;

/**
 * One core's view of the memory hierarchy.
 *
 * @param caches for data, nearest first
 * @param assumed whether the system reported no caches, so that usual ones stand in
 */
public record Machine(List<Cache> caches, double cycleNanos, boolean assumed)
    implements Serializable {
  /**
   * One level.
   *
   * @param missNanos what a miss adds to a line that is read in order, and so prefetched
   * @param jumpNanos what it adds besides where the line starts a new run of addresses
   */
  public record Cache(long bytes, int ways, int lineBytes, double missNanos, double jumpNanos)
      implements Serializable {
    public int sets() {
      return (int) Math.max(1, bytes / lineBytes / ways);
    }
  }
}
