package dev.hotloop.tuning.train.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks llvm-mca how long a core takes for each instruction of a circuit. Thread-safe. */
final class CircuitTimer {
  private static final int ROUNDS = 10;

  /** A short loop is repeated to this length, so that filling the pipeline counts for little. */
  private static final int LEAST_INSTRUCTIONS = 100;

  /** So long a path carries little from one round to the next, and its start stands for it. */
  private static final int MOST_INSTRUCTIONS = 600;

  /** llvm-mca takes a call for a hundred cycles of unknown work. Here the callee follows it. */
  private static final Pattern CALL = Pattern.compile("\\s*(callq?|retq?|bl|blr|ret)(\\s.*)?");

  private final SimulatedCore core;
  private final Toolchain toolchain;

  CircuitTimer(SimulatedCore core, Toolchain toolchain) {
    this.core = core;
    this.toolchain = toolchain;
  }

  List<Double> cyclesPerInstruction(List<Trace.Circuit> circuits, Path folder, Job job) {
    var regions = new StringBuilder();
    for (List<String> code : disassemble(circuits, folder, job)) {
      List<String> body =
          code.stream()
              .limit(MOST_INSTRUCTIONS)
              .map(line -> CALL.matcher(line).matches() ? "nop" : line)
              .toList();
      regions
          .append("# LLVM-MCA-BEGIN\nnop\n")
          .append(
              (String.join("\n", body) + "\n")
                  .repeat(Math.ceilDiv(LEAST_INSTRUCTIONS, Math.max(1, body.size()))))
          .append("# LLVM-MCA-END\n");
    }
    String report =
        run(
            toolchain.command(
                Tool.MCA,
                "-mtriple=" + core.processor().triple(),
                "-iterations=" + ROUNDS,
                "-json",
                "-instruction-info=false",
                "-resource-pressure=false",
                "-skip-unsupported-instructions=any"),
            regions.toString(),
            folder,
            job);
    return Json.MAPPER
        .readTree(report)
        .path("CodeRegions")
        .valueStream()
        .map(region -> 1 / region.path("SummaryView").path("IPC").asDouble())
        .toList();
  }

  /** An instruction that no program holds stands between the circuits. */
  private List<List<String>> disassemble(List<Trace.Circuit> circuits, Path folder, Job job) {
    String bytes =
        circuits.stream()
            .map(circuit ->
                circuit.blocks().stream().map(Trace.Block::bytes).collect(Collectors.joining()))
            .collect(Collectors.joining(core.isX86() ? "0f06" : "e0039fd6"))
            .replaceAll("..", "0x$0\n");
    String text =
        run(
            toolchain.command(Tool.MC, "--disassemble", "-triple=" + core.processor().triple()),
            bytes,
            folder,
            job);
    return Stream.of(text.split("(?m)^\\s*(clts|eret)$", -1))
        .map(part ->
            part.lines().filter(line -> !line.isBlank() && !line.strip().startsWith(".")).toList())
        .toList();
  }

  private String run(Command tool, String input, Path folder, Job job) {
    FileTrees.writeWhole(folder.resolve("input"), input.getBytes(UTF_8));
    return Processes.run(tool.with("-mcpu=" + core.cpu()).readingFrom(folder.resolve("input")), job)
        .orFail(
            HotloopException.Kind.PROGRAM_FAILED,
            "LLVM could not time the code for " + core.cpu() + ".",
            "")
        .stdout();
  }
}
