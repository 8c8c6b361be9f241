package dev.hotloop.tuning.train.simulate;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.remote.Processor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What llvm-mca's model of a core leaves out. The sizes are those of a common configuration; the
 * penalties are assumptions, of which only Zen's can be checked against timings.
 *
 * @param cpu as LLVM names it
 * @param caches three, the smallest first
 * @param pages the last TLB
 * @param misprediction its penalty in cycles
 */
public record SimulatedCore(
    String cpu,
    String architecture,
    double gigahertz,
    List<Cache> caches,
    Cache pages,
    double misprediction) {

  /**
   * A cache, and the cycles by which a miss in it delays the program, after all overlap.
   *
   * @param foreseen for a miss that a prefetcher sees coming
   */
  public record Cache(int entries, int ways, double foreseen, double other) {}

  private static final int LINES_PER_KIB = 16;

  private static final List<SimulatedCore> KNOWN =
      List.of(
          new SimulatedCore(
              "cortex-a55",
              "aarch64",
              1.8,
              List.of(cache(32, 4, 2, 7), cache(128, 4, 4, 20), cache(1024, 16, 12, 150)),
              new Cache(1024, 4, 0, 40),
              8),
          new SimulatedCore(
              "neoverse-n1",
              "aarch64",
              2.5,
              List.of(cache(64, 4, 1, 2.5), cache(1024, 8, 3, 18), cache(8192, 16, 5, 55)),
              new Cache(1280, 5, 0, 15),
              11),
          new SimulatedCore(
              "znver3",
              "x86_64",
              3,
              List.of(cache(32, 8, 0.7, 2), cache(512, 8, 1.5, 7), cache(32768, 16, 6, 50)),
              new Cache(2048, 16, 0, 15),
              16),
          new SimulatedCore(
              "znver4",
              "x86_64",
              3,
              List.of(cache(32, 8, 0.7, 2), cache(1024, 8, 1.5, 7), cache(32768, 16, 6, 50)),
              new Cache(3072, 24, 0, 15),
              16));

  public static SimulatedCore named(String cpu) {
    return find(cpu)
        .orElseThrow(() ->
            HotloopException.badInput(
                "Hotloop has no model of the caches of " + cpu + ".",
                "It can simulate "
                    + KNOWN.stream().map(SimulatedCore::cpu).collect(Collectors.joining(", "))
                    + ". For a device at hand there is `hotloop train --target NAME`."));
  }

  public static Optional<SimulatedCore> find(String cpu) {
    return KNOWN.stream().filter(core -> core.cpu().equals(cpu)).findFirst();
  }

  public Processor processor() {
    return new Processor(Processor.triple(architecture), cpu, null);
  }

  boolean isX86() {
    return architecture.equals("x86_64");
  }

  private static Cache cache(int kibibytes, int ways, double foreseen, double other) {
    return new Cache(kibibytes * LINES_PER_KIB, ways, foreseen, other);
  }
}
