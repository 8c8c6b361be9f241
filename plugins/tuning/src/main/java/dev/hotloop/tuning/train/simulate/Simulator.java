package dev.hotloop.tuning.train.simulate;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says how long a small one-threaded program would take on a core. QEMU gives its exact block
 * counts and its accesses, llvm-mca the cycles of its hot paths, and misses and mispredictions are
 * added. Thread-safe.
 */
public final class Simulator {
  /**
   * One run.
   *
   * @param seconds on the simulated core; 0 unless the emulation succeeded
   */
  public record Outcome(ProcessResult emulation, double seconds) {}

  private static final Pattern VERSION = Pattern.compile("version (\\d+)");

  private final SimulatedCore core;
  private final Command qemu;
  private final Path tracer;
  private final CircuitTimer timer;

  /** The project only lends its cache. */
  public Simulator(SimulatedCore core, Project project, Toolchain toolchain, Job job) {
    this.core = core;
    timer = new CircuitTimer(core, toolchain);
    Command emulator = core.processor().emulator(toolchain);
    // With ERMS the C library copies by `rep`, which QEMU counts a byte at a time.
    qemu =
        core.isX86()
            ? emulator.with("-cpu", "max,-erms,-fsrm")
            : emulator.with("-cpu", core.cpu().equals("neoverse-n1") ? core.cpu() : "cortex-a76");
    String help = Processes.run(emulator.with("-h"), job).stdout();
    Matcher version = VERSION.matcher(Processes.run(emulator.with("--version"), job).stdout());
    if (!help.contains("-plugin") || !version.find()) {
      throw HotloopException.toolMissing(
          emulator.arguments().getFirst() + " was built without plugins.",
          "Install a QEMU that has them, such as Debian 12's qemu-user.");
    }
    tracer =
        new NativeProgram(
                Simulator.class,
                "tracer",
                List.of(
                    "-O2",
                    "-shared",
                    "-fPIC",
                    "-DINTERFACE=" + (Integer.parseInt(version.group(1)) < 9 ? 1 : 2)))
            .executable(project, toolchain, job);
  }

  /** It runs in the folder, and leaves files there. */
  public Outcome run(Path executable, Path folder, Duration limit, Job job) {
    String plugin =
        Stream.of(
                Stream.of(
                    "file=" + tracer.toString().replace(",", ",,"),
                    "out=trace",
                    "pages=" + shape(core.pages())),
                core.caches().stream().map(cache -> "cache=" + shape(cache)))
            .flatMap(words -> words)
            .collect(Collectors.joining(","));
    try (var _ = MachineLock.working(job)) {
      ProcessResult emulation =
          Processes.run(
              qemu.with(
                      "-0",
                      "./" + executable.getFileName(),
                      "-plugin",
                      plugin,
                      executable.toString())
                  .in(folder)
                  .limitedTo(limit),
              job);
      if (!emulation.succeeded()) {
        return new Outcome(emulation, 0);
      }
      Trace trace = Trace.read(folder.resolve("trace"));
      return new Outcome(
          emulation,
          (coreCycles(trace, folder, job) + stallCycles(trace)) / core.gigahertz() / 1e9);
    }
  }

  /** The cold rest goes at the pace of the hot circuits. */
  private double coreCycles(Trace trace, Path folder, Job job) {
    List<Trace.Circuit> circuits = trace.hotCircuits();
    List<Double> paces = timer.cyclesPerInstruction(circuits, folder, job);
    if (paces.size() != circuits.size()) {
      throw HotloopException.toolMissing(
          "llvm-mca's report does not match its input.", "Try another LLVM.");
    }
    double cycles = 0;
    double instructions = 0;
    for (int at = 0; at < circuits.size(); at++) {
      double executed = (double) circuits.get(at).rounds() * circuits.get(at).instructions();
      cycles += executed * paces.get(at);
      instructions += executed;
    }
    return cycles / instructions * trace.instructions();
  }

  private double stallCycles(Trace trace) {
    double cycles = trace.mispredictions() * core.misprediction();
    for (int level = 0; level < trace.misses().size(); level++) {
      SimulatedCore.Cache cache =
          level < core.caches().size() ? core.caches().get(level) : core.pages();
      Trace.Misses misses = trace.misses().get(level);
      cycles += misses.foreseen() * cache.foreseen() + misses.other() * cache.other();
    }
    return cycles;
  }

  private static String shape(SimulatedCore.Cache cache) {
    return cache.entries() + ":" + cache.ways();
  }
}
