package dev.hotloop.core.machine;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a machine once, in a file that the user may then edit. */
public final class Machines {
  private static final long LARGEST_WORKING_SET = 512L << 20;
  private static final double LEAST_NANOS = 0.05;

  private static final NativeProgram BENCHMARK =
      new NativeProgram(Machines.class, "calibrate", List.of("-O2"));

  private Machines() {}

  /** Named by the caches, since one home folder may serve unlike machines. */
  public static Path file() {
    String sizes =
        SystemCaches.read(SystemCaches.OF_FIRST_CORE).stream()
            .map(cache -> "-" + (cache.bytes() >> 10))
            .collect(Collectors.joining());
    return Installation.configDirectory().resolve("machine" + sizes + ".toml");
  }

  /** A target's, named by how it is reached. */
  public static Path file(Device device) {
    return Installation.configDirectory()
        .resolve(
            "machine-"
                + device.target().name().replaceAll("[^\\w-]", "_")
                + "-"
                + new Digest().add(String.valueOf(device.target().access())).hex().substring(0, 8)
                + ".toml");
  }

  /** The description in {@link #file()}, which is measured and written if it is missing. */
  public static Machine local(Toolchain toolchain, Path stateDirectory, Job job) {
    return kept(
        file(), () -> calibrate(SystemCaches.OF_FIRST_CORE, toolchain, stateDirectory, job), job);
  }

  /** The same for a target, which is measured there. */
  public static Machine of(Device device, Path stateDirectory, Job job) {
    return kept(
        file(device),
        () -> {
          try (Scratch report = Scratch.in(stateDirectory)) {
            device.reportCaches(report.directory(), job);
            return calibrate(report.directory(), arguments -> measure(arguments, device, job), job);
          }
        },
        job);
  }

  private static Machine kept(Path file, Supplier<Machine> calibration, Job job) {
    if (Files.exists(file)) {
      return MachineFile.read(file);
    }
    Machine machine = calibration.get();
    try {
      MachineFile.write(machine, file);
      job.note("Measured the caches' costs. They are in " + file + ", which you may edit.");
    } catch (HotloopException e) {
      job.note(e.summary() + " The caches' costs will be measured again next time.");
    }
    return machine;
  }

  static Machine calibrate(Path report, Toolchain toolchain, Path stateDirectory, Job job) {
    return calibrate(report, arguments -> measure(arguments, toolchain, stateDirectory, job), job);
  }

  private static Machine calibrate(Path report, Function<List<String>, String> benchmark, Job job) {
    List<Machine.Cache> reported = SystemCaches.read(report);
    List<Machine.Cache> caches = reported.isEmpty() ? SystemCaches.USUAL : reported;
    var arguments =
        new ArrayList<>(
            List.of((long) caches.getFirst().lineBytes(), caches.getFirst().bytes() / 2));
    for (int level = 0; level < caches.size(); level++) {
      long next =
          level + 1 < caches.size() ? caches.get(level + 1).bytes() / 2 : LARGEST_WORKING_SET;
      arguments.add(Math.min(4 * caches.get(level).bytes(), next));
    }
    job.progress("Measuring the caches");
    double[] nanos =
        Pattern.compile("\\s+")
            .splitAsStream(
                benchmark.apply(arguments.stream().map(String::valueOf).toList()).strip())
            .mapToDouble(Double::parseDouble)
            .toArray();
    var measured = new ArrayList<Machine.Cache>();
    for (int level = 0; level < caches.size(); level++) {
      Machine.Cache cache = caches.get(level);
      double miss = Math.max(LEAST_NANOS, nanos[2 * level + 3] - nanos[2 * level + 1]);
      double jump = Math.max(LEAST_NANOS, nanos[2 * level + 4] - nanos[2 * level + 2] - miss);
      measured.add(new Machine.Cache(cache.bytes(), cache.ways(), cache.lineBytes(), miss, jump));
    }
    return new Machine(List.copyOf(measured), nanos[0], reported.isEmpty());
  }

  private static String measure(List<String> arguments, Device device, Job job) {
    Path program = device.helper(BENCHMARK, job);
    try (var _ = device.quiet(job)) {
      String printed =
          device.call(
              mirror -> {
                mirror.offer(program);
                return mirror.run(
                    program.resolveSibling(""),
                    Map.of(),
                    Stream.concat(Stream.of(mirror.path(program)), arguments.stream()).toList());
              },
              job);
      if (!printed.matches("[-+.e\\d\\s]+")
          || printed.strip().split("\\s+", -1).length < 2 * arguments.size() - 1) {
        throw new HotloopException(
            HotloopException.Kind.TOOL_MISSING,
            "The cache benchmark failed on " + device.target().name() + ".",
            printed,
            "Describe its caches in a file, and name that with --machine.");
      }
      return printed;
    }
  }

  private static String measure(
      List<String> arguments, Toolchain toolchain, Path stateDirectory, Job job) {
    try (Scratch scratch = Scratch.in(stateDirectory)) {
      Path program = BENCHMARK.compile(scratch.directory(), toolchain, job);
      try (var _ = MachineLock.timing(job)) {
        return Processes.run(Command.of(program).with(arguments), job)
            .orFail(
                HotloopException.Kind.TOOL_MISSING,
                "The cache benchmark failed.",
                "Describe the caches in " + file() + ".")
            .stdout();
      }
    }
  }
}
