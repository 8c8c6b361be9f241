package dev.hotloop.core.machine;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Describes this machine once, in a file that the user may then edit. */
public final class Machines {
  private static final long LARGEST_WORKING_SET = 512L << 20;
  private static final double LEAST_NANOS = 0.05;

  private Machines() {}

  /** Named by the caches, since one home folder may serve unlike machines. */
  public static Path file() {
    String sizes =
        SystemCaches.read(SystemCaches.OF_FIRST_CORE).stream()
            .map(cache -> "-" + (cache.bytes() >> 10))
            .collect(Collectors.joining());
    return Installation.configDirectory().resolve("machine" + sizes + ".toml");
  }

  /** The description in {@link #file}, which is measured and written if it is missing. */
  public static Machine local(Toolchain toolchain, Path stateDirectory, Job job) {
    Path file = file();
    if (Files.exists(file)) {
      return MachineFile.read(file);
    }
    Machine machine = calibrate(SystemCaches.OF_FIRST_CORE, toolchain, stateDirectory, job);
    try {
      MachineFile.write(machine, file);
      job.note("Measured the caches' costs. They are in " + file + ", which you may edit.");
    } catch (HotloopException e) {
      job.note(e.summary() + " The caches' costs will be measured again next time.");
    }
    return machine;
  }

  static Machine calibrate(Path report, Toolchain toolchain, Path stateDirectory, Job job) {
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
    double[] nanos = measure(arguments, toolchain, stateDirectory, job);
    var measured = new ArrayList<Machine.Cache>();
    for (int level = 0; level < caches.size(); level++) {
      Machine.Cache cache = caches.get(level);
      double miss = Math.max(LEAST_NANOS, nanos[2 * level + 3] - nanos[2 * level + 1]);
      double jump = Math.max(LEAST_NANOS, nanos[2 * level + 4] - nanos[2 * level + 2] - miss);
      measured.add(new Machine.Cache(cache.bytes(), cache.ways(), cache.lineBytes(), miss, jump));
    }
    return new Machine(List.copyOf(measured), nanos[0], reported.isEmpty());
  }

  private static double[] measure(
      List<Long> arguments, Toolchain toolchain, Path stateDirectory, Job job) {
    try (Scratch scratch = Scratch.in(stateDirectory);
        InputStream source =
            Objects.requireNonNull(Machines.class.getResourceAsStream("calibrate.c"))) {
      Files.copy(source, scratch.resolve("calibrate.c"));
      Processes.run(
              toolchain
                  .command(Tool.CLANG, "-O2", "calibrate.c", "-o", "calibrate")
                  .in(scratch.directory()),
              job)
          .orFail(
              HotloopException.Kind.TOOL_MISSING,
              "clang could not build the cache benchmark.",
              "Run `hotloop doctor`.");
      try (var _ = MachineLock.timing(job)) {
        String printed =
            Processes.run(
                    Command.of(scratch.resolve("calibrate"))
                        .with(arguments.stream().map(String::valueOf).toList()),
                    job)
                .orFail(
                    HotloopException.Kind.TOOL_MISSING,
                    "The cache benchmark failed.",
                    "Describe the caches in " + file() + ".")
                .stdout();
        return Pattern.compile("\\s+")
            .splitAsStream(printed.strip())
            .mapToDouble(Double::parseDouble)
            .toArray();
      }
    } catch (IOException e) {
      throw HotloopException.io("write the cache benchmark", e);
    }
  }
}
