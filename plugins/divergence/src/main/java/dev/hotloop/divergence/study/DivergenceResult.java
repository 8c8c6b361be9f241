package dev.hotloop.divergence.study;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.analysis.Spread;
import dev.hotloop.divergence.fuse.Decision;
import dev.hotloop.divergence.fuse.Move;
import dev.hotloop.divergence.gpu.GpuRun;
import dev.hotloop.divergence.run.LaneSample;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a study found. It is stored, and {@code --json} prints it: docs/divergence.md describes
 * each field, and none may be renamed. Files are relative to the project's root where they lie
 * under it. A figure that is null is unknown.
 *
 * @param provenance of the counts; null if nothing ran
 * @param branches the most wasteful first, else in the order of the source
 */
public record DivergenceResult(
    @Nullable Provenance provenance,
    List<KernelRow> kernels,
    List<Branch> branches,
    List<Hazard> findings,
    List<Launch> launches,
    List<Fusion> fusions,
    List<String> files,
    double analysisSeconds) {
  public static final String KIND = "divergence";

  /**
   * A kernel.
   *
   * @param blocks the shapes for which its verdicts hold; empty for any
   * @param instructions of IR, with those of the functions that it may call
   */
  public record KernelRow(
      String name, String symbol, String file, int warp, List<String> blocks, int instructions) {}

  /**
   * A branch of the source, with all the copies that the optimiser made of it in one kernel.
   *
   * @param verdict uniform or divergent
   * @param assumption what a uniform verdict rests on; empty if nothing
   * @param unit the file whose IR holds it
   * @param activeLanes in the mean execution
   * @param wastedShare of all the lane-cycles of its kernel's launches
   */
  public record Branch(
      String kernel,
      String file,
      int line,
      int column,
      Spread verdict,
      String reason,
      String assumption,
      List<Link> causes,
      String unit,
      List<Integer> irLines,
      @Nullable Long executions,
      @Nullable Long divergences,
      @Nullable Double activeLanes,
      @Nullable Long wastedLaneCycles,
      @Nullable Double wastedShare,
      GpuRun.@Nullable Count gpu,
      List<LaneSample> samples) {
    public String place() {
      return file + ":" + line;
    }

    /** "never", "may", or the share of its executions in which it did. */
    public String splits() {
      if (verdict == Spread.UNIFORM || executions == null || executions == 0) {
        return verdict == Spread.UNIFORM ? "never" : "may";
      }
      return Formats.percent(Objects.requireNonNullElse(divergences, 0L) / (double) executions);
    }

    /** What the launches did there; empty if none ran. */
    public String countsSentence() {
      if (executions == null || executions == 0) {
        return executions == null ? "" : "No warp reached it.";
      }
      return "It diverged in "
          + Formats.exact(divergences)
          + " of "
          + Formats.exact(executions)
          + " executions"
          + (wastedShare == null || wastedShare == 0
              ? "."
              : ", and wastes " + Formats.percent(wastedShare) + " of the kernel's lane-cycles.")
          + (gpu == null
              ? ""
              : " On the GPU: "
                  + Formats.exact(gpu.divergences())
                  + " of "
                  + Formats.exact(gpu.executions())
                  + " (measured).");
    }
  }

  public record Link(String file, int line, String text) {}

  /**
   * A costly access or call, or a barrier that only some threads reach.
   *
   * @param ratio the transactions made over those needed
   */
  public record Hazard(
      String kernel,
      String file,
      int line,
      Kind kind,
      @Nullable Double ratio,
      Provenance provenance,
      String summary,
      String reason,
      String remedy) {
    public enum Kind {
      BARRIER,
      INDIRECT_CALL,
      UNCOALESCED,
      BANK_CONFLICT,
      /** An address that depends on data, in a kernel that did not run. */
      SCATTERED;

      @JsonValue
      public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
      }
    }
  }

  /**
   * A simulated launch.
   *
   * @param issued warp instructions
   * @param laneUse the share of lanes that were active in them
   * @param seconds how long the simulator took
   */
  public record Launch(
      String kernel,
      List<Integer> grid,
      List<Integer> block,
      long issued,
      double laneUse,
      double seconds,
      @Nullable Change fused,
      @Nullable OnGpu gpu) {}

  /** The warp instructions of a launch before and after fusion, both fully optimised. */
  public record Change(long before, long after, double laneUse) {
    public double cut() {
      return before == 0 ? 0 : 1 - (double) after / before;
    }
  }

  /**
   * A launch on a real GPU. The verdict and what follows it compare the fused kernel with the
   * original.
   *
   * @param checked whether their buffers could be compared there
   */
  public record OnGpu(
      String device,
      double seconds,
      @Nullable Verdict verdict,
      @Nullable Double speedup,
      @Nullable List<Double> interval,
      boolean checked,
      String note) {
    public String sentence() {
      String compared =
          verdict == null || interval == null
              ? ""
              : " Fused: %s, %sx (95%%: %s to %s)."
                  .formatted(
                      verdict.label(),
                      Formats.ratio(speedup),
                      Formats.ratio(interval.getFirst()),
                      Formats.ratio(interval.getLast()));
      return (Formats.seconds(seconds) + " on " + device + " (measured)." + compared + " " + note)
          .strip();
    }
  }

  /**
   * A divergent branch with two arms.
   *
   * @param predictedGain the share of the arms' warp instructions that fusing saves
   * @param saved warp instructions, as simulated
   * @param alignment of its most promising copy
   */
  public record Fusion(
      List<String> kernels,
      String file,
      int line,
      int column,
      Decision.Status status,
      String reason,
      @Nullable Double predictedGain,
      @Nullable Long saved,
      List<Aligned> alignment) {
    public boolean isOf(Branch branch) {
      return branch.file().equals(file)
          && branch.line() == line
          && branch.column() == column
          && kernels.contains(branch.kernel());
    }
  }

  /** An instruction of each arm. One is empty unless they are paired. */
  public record Aligned(Move.Kind kind, String ifTrue, String ifFalse) {}

  public long divergent() {
    return branches.stream().filter(branch -> branch.verdict() == Spread.DIVERGENT).count();
  }

  public String headline() {
    String all =
        Formats.counted(branches.size(), "branch", "branches")
            + " in "
            + Formats.counted(kernels.size(), "kernel", "kernels");
    long idle =
        kernels.stream()
            .filter(kernel ->
                launches.stream().noneMatch(launch -> launch.kernel().equals(kernel.name())))
            .count();
    return all
        + ": "
        + divergent()
        + " may diverge"
        + (launches.isEmpty()
            ? "."
            : ", and "
                + branches.stream()
                    .filter(branch -> Objects.requireNonNullElse(branch.divergences(), 0L) > 0)
                    .count()
                + " did (simulated)."
                + (idle == 0
                    ? ""
                    : " " + Formats.counted(idle, "kernel has", "kernels have") + " no launch."));
  }
}
