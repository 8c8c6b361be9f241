package dev.hotloop.model.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The cycles of innermost loops, from the compiler's code for them and llvm-mca's model of this
 * core.
 */
public final class CompiledLoops {
  private static final int ITERATIONS = 100;
  private static final Pattern TOTAL = Pattern.compile("(?m)^Total Cycles:\\s+(\\d+)");

  /**
   * A machine loop.
   *
   * @param step how far its counter moves, which vectorising and unrolling multiply
   * @param counts whether that is in iterations, and not in the units of the source's variable
   */
  record Timed(Set<Place> places, double cycles, long step, boolean counts) {}

  private final Project project;
  private final Toolchain toolchain;
  private final Job job;
  private final Map<SourceUnit, List<Timed>> byUnit = new ConcurrentHashMap<>();

  public CompiledLoops(Project project, Toolchain toolchain, Job job) {
    this.project = project;
    this.toolchain = toolchain;
    this.job = job;
  }

  /**
   * Compiles the unit that is likely to be asked about, so that this can go on beside other work.
   */
  public void prepare(@Nullable String function) {
    Program.units(project).stream()
        .filter(unit -> {
          String text = String.join("\n", SourceText.lines(unit.source()));
          return text.contains("omp parallel")
              && (function == null || text.contains(function + "("));
        })
        .findFirst()
        .ifPresent(this::of);
  }

  @CanIgnoreReturnValue
  private List<Timed> of(SourceUnit unit) {
    return byUnit.computeIfAbsent(unit, this::compile);
  }

  /** A unit that does not compile, or a core that llvm-mca does not know, has no loops here. */
  private List<Timed> compile(SourceUnit unit) {
    try (Scratch scratch = Scratch.in(project.stateDirectory());
        var _ = MachineLock.working(job)) {
      Path ir = scratch.resolve("unit.ll");
      Path assembly = scratch.resolve("unit.s");
      boolean optimized =
          !unit.flags().stream()
              .filter(flag -> flag.startsWith("-O"))
              .reduce("-O0", (_, last) -> last)
              .equals("-O0");
      Command compiler =
          SourceFile.compiler(unit, toolchain)
              .with(optimized ? List.of() : List.of("-O3"))
              .with("-gline-tables-only", "-fno-lto", "-fno-discard-value-names", "-S");
      if (toolchain.find(Tool.MCA).isEmpty()
          || !Processes.run(
                  compiler.with("-emit-llvm", unit.source().toString(), "-o", ir.toString()), job)
              .succeeded()
          || !Processes.run(
                  compiler.with(
                      "-fverbose-asm",
                      "-Xclang",
                      "-disable-llvm-passes",
                      "-x",
                      "ir",
                      ir.toString(),
                      "-o",
                      assembly.toString()),
                  job)
              .succeeded()) {
        return List.of();
      }
      List<MachineLoops.Loop> found =
          MachineLoops.in(SourceText.lines(assembly), SourceText.lines(ir), unit.directory());
      Path regions = scratch.resolve("loops.s");
      FileTrees.writeWhole(
          regions,
          found.stream()
              .map(loop ->
                  "# LLVM-MCA-BEGIN\n"
                      + String.join("\n", loop.instructions())
                      + "\n# LLVM-MCA-END\n")
              .collect(Collectors.joining())
              .getBytes(UTF_8));
      String report =
          found.isEmpty()
              ? ""
              : Processes.run(
                      toolchain.command(
                          Tool.MCA,
                          "-mcpu=native",
                          "-iterations=" + ITERATIONS,
                          "-all-views=false",
                          "-summary-view",
                          "-skip-unsupported-instructions=any",
                          regions.toString()),
                      job)
                  .stdout();
      List<Double> totals =
          TOTAL
              .matcher(report)
              .results()
              .map(total -> Double.parseDouble(total.group(1)) / ITERATIONS)
              .toList();
      return IntStream.range(0, totals.size() == found.size() ? found.size() : 0)
          .mapToObj(i ->
              new Timed(
                  found.get(i).places(),
                  totals.get(i) + found.get(i).callCycles(),
                  found.get(i).step(),
                  found.get(i).counts()))
          .toList();
    }
  }

  /** For one iteration as it was written, in the fastest version that the compiler made of it. */
  OptionalDouble cycles(Work.Level level) {
    double written =
        level.step().isConstant() && level.kind() == Work.Level.Kind.LOOP
            ? Math.abs(level.step().value())
            : 1;
    return of(level.unit()).stream()
        .filter(loop ->
            level.lines().stream()
                .anyMatch(line -> loop.places().contains(new Place(level.place().file(), line))))
        .mapToDouble(loop ->
            Math.rint(
                    1000
                        * loop.cycles()
                        / Math.max(1, loop.counts() ? loop.step() : loop.step() / written))
                / 1000)
        .min();
  }
}
