package dev.hotloop.divergence.run;

import dev.hotloop.divergence.analysis.Spaces;
import java.util.ArrayList;
import java.util.List;

/**
 * The memory that one warp sees. An address holds its region's number in its top bits, with room on
 * both sides, so that a stray access is caught and named after the buffer that it strayed from.
 * Shared and private regions are near: they fit the 32-bit pointers of AMDGPU.
 */
final class Memory {
  static final int MOST_NEAR_BYTES = 1 << 19;
  private static final int NEAR_SHIFT = 20;
  private static final int FAR_SHIFT = 40;
  private static final long NEAR_START = 1L << 18;
  private static final long FAR_START = 1L << 39;
  private static final int MOST_NEAR_REGIONS = 4095;
  private static final long FUNCTIONS = 1L << 62;

  private final List<Region> far;
  private final List<Region> near;
  private final int width;

  /** Where in its region's data the last access that was looked up starts. */
  int at;

  Memory(List<Region> far, List<Region> shared, int width) {
    this.far = far;
    this.near = new ArrayList<>(shared);
    this.width = width;
  }

  static long farAddress(int region) {
    return ((region + 1L) << FAR_SHIFT) + FAR_START;
  }

  static long nearAddress(int region) {
    return ((region + 1L) << NEAR_SHIFT) + NEAR_START;
  }

  static long functionAddress(int function) {
    return FUNCTIONS + function;
  }

  static long functionAt(long address) {
    return address - FUNCTIONS;
  }

  long allocate(String name, long size) {
    if (size > MOST_NEAR_BYTES || near.size() >= MOST_NEAR_REGIONS) {
      throw new Fault(
          -1,
          "needs more private memory than the simulator has",
          "A thread may have " + MOST_NEAR_REGIONS + " arrays of up to 512 KiB.");
    }
    near.add(new Region(name, (int) size, Spaces.PRIVATE, width));
    return nearAddress(near.size() - 1);
  }

  int mark() {
    return near.size();
  }

  void release(int mark) {
    near.subList(mark, near.size()).clear();
  }

  /** The region of an access, which is checked. Sets {@link #at}. */
  Region find(long address, long bytes, int lane, String verb) {
    boolean isNear = address >>> Integer.SIZE == 0;
    int number = (int) (address >>> (isNear ? NEAR_SHIFT : FAR_SHIFT)) - 1;
    List<Region> regions = isNear ? near : far;
    if (number < 0 || number >= regions.size()) {
      throw new Fault(
          lane,
          verb
              + (isNear && number < 0
                  ? " through a null pointer"
                  : " out of bounds, outside every buffer"),
          "Check the index, and the launch's arguments.");
    }
    Region region = regions.get(number);
    long offset = address - (isNear ? nearAddress(number) : farAddress(number));
    if (offset < 0 || bytes < 0 || bytes > region.size - offset) {
      throw new Fault(
          lane,
          "%s out of bounds: %d bytes at offset %d of %s, which has %d"
              .formatted(verb, bytes, offset, region.name, region.size),
          region.space == Spaces.PRIVATE
              ? "Check the index."
              : "Check the index, and the sizes in the launch.");
    }
    at = (int) offset + lane * region.laneStride;
    return region;
  }
}
