package dev.hotloop.divergence.run;

/**
 * One execution of a branch by one warp. The masks have a bit for each lane.
 *
 * @param taken the lanes whose condition held; at a switch, those that went the first lane's way
 * @param order rises with the warp's progress
 */
public record LaneSample(long block, int warp, long order, long active, long taken) {
  public boolean split() {
    return taken != 0 && taken != active;
  }
}
