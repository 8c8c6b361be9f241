package dev.hotloop.core.profile;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.code.SourceLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where one build spends its cycles. Every list is flat, hottest first.
 *
 * @param buildKey the {@code Build.key} that it describes
 * @param cycleSource measured by hardware counters, or estimated from timer samples
 * @param clockHz cycles per second of CPU time, which turns cycles into time
 * @param sourceLoops each counted once however it was inlined, split or unrolled
 * @param calls functions and loops in their calling contexts
 * @param flows one for each function of the code model that ran
 */
public record Profile(
    String buildKey,
    Provenance cycleSource,
    double clockHz,
    Cost total,
    List<LoopCost> loops,
    List<SourceLoopCost> sourceLoops,
    List<FunctionCost> functions,
    List<LineCost> lines,
    List<InstructionCost> instructions,
    List<CallNode> calls,
    List<ExecutedFlow> flows,
    List<String> notes) {

  /** The lines as they were sampled, before the skid was corrected; hottest first. */
  public List<LineCost> rawLines() {
    record Line(String file, int number) {}
    var sampled = new LinkedHashMap<Line, Cost>();
    for (InstructionCost row : instructions) {
      if (row.location() != null) {
        sampled.merge(
            new Line(row.location().file(), row.location().line()), row.raw(), Cost::plus);
      }
    }
    var rows = new ArrayList<LineCost>();
    sampled.forEach((line, cost) -> rows.add(new LineCost(line.file(), line.number(), cost)));
    rows.sort(Comparator.comparingDouble(row -> -row.cost().cycles()));
    return rows;
  }

  /**
   * The cost of the functions whose instructions were counted, which leaves out the kernel and
   * libraries.
   */
  public Optional<Cost> counted() {
    return functions.stream()
        .map(FunctionCost::cost)
        .filter(cost -> cost.instructions() != null)
        .reduce(Cost::plus);
  }

  /** Whether any sample was moved from the instruction that it named. */
  public boolean skidCorrected() {
    return instructions.stream().anyMatch(row -> !row.cost().equals(row.raw()));
  }

  /**
   * A machine loop. Its cost includes nested loops, and leaves out functions that it calls.
   *
   * @param id unique in this profile
   * @param parentId null for an outermost loop
   * @param function the machine function that holds it
   * @param iterations how often its header ran; null where not counted
   * @param invocations how often it was entered from outside
   * @param self its cost without nested loops
   * @param inclusive its cost with the functions that it calls, recursion counted once
   * @param spans its instructions' addresses
   */
  public record LoopCost(
      String id,
      @Nullable String parentId,
      int depth,
      String module,
      String function,
      long address,
      @Nullable SourceLoop source,
      @Nullable Long iterations,
      @Nullable Long invocations,
      Cost cost,
      Cost self,
      Cost inclusive,
      List<Annotations.Span> spans) {

    /** Null without a count, and without a sample. */
    public @Nullable Double cyclesPerIteration() {
      return iterations == null || iterations == 0 || cost.samples() == 0
          ? null
          : cost.cycles() / iterations;
    }

    /** Iterations per invocation, on average. */
    public @Nullable Double trips() {
      return iterations == null || invocations == null || invocations == 0
          ? null
          : (double) iterations / invocations;
    }
  }

  /** The instructions that come from a source loop's text, or were inlined into it. */
  public record SourceLoopCost(SourceLoop loop, Cost cost) {}

  /**
   * A machine function, with all that was inlined into it. One that is not in the code model, such
   * as the C library's, has no address.
   *
   * @param inclusive its cost with the functions that it calls, recursion counted once
   * @param uncounted why its instructions were not counted; empty if they were
   */
  public record FunctionCost(
      String module,
      String name,
      long address,
      @Nullable SourceLocation location,
      Cost cost,
      Cost inclusive,
      String uncounted) {}

  /** A source line, by each instruction's innermost location. Line 0 is compiler-generated. */
  public record LineCost(String file, int line, Cost cost) {}

  /**
   * A machine instruction that ran or was sampled.
   *
   * @param raw its cost as sampled, before the skid was corrected
   */
  public record InstructionCost(
      String module,
      long address,
      String function,
      String text,
      @Nullable SourceLocation location,
      Cost cost,
      Cost raw) {
    public Anchor anchor() {
      return Anchor.instruction(module, address);
    }
  }
}
