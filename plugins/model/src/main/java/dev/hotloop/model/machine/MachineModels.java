package dev.hotloop.model.machine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.core.machine.Machines;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.text.Exports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Measures this machine once, into a file of the modelling language that the user may edit. */
public final class MachineModels {
  private static final NativeProgram BENCHMARK =
      new NativeProgram(
          MachineModels.class, "parallel", List.of("-O3", "-march=native", "-fopenmp", "-lm"));
  private static final String ADVICE =
      "Mend it, or delete the file to have the machine measured again.";

  private static final double IDLE_SHARE = 0.8;
  private static final String BUSY =
      " Other programs were using the cores, so those for several threads are too slow: delete the file when the machine is idle.";

  private MachineModels() {}

  /** Beside the description of the caches, which it builds on. */
  public static Path file() {
    return Machines.file()
        .resolveSibling(
            Machines.file()
                .getFileName()
                .toString()
                .replace(
                    ".toml", "-" + Runtime.getRuntime().availableProcessors() + ModelFiles.ENDING));
  }

  /** The values in another file, if one is named, take the place of this machine's. */
  public static MachineModel load(
      Project project, Toolchain toolchain, @Nullable Path other, Job job) {
    Map<String, Double> given = other == null ? Map.of() : ModelFiles.values(other);
    if (other != null
        && given
            .keySet()
            .containsAll(
                MachineModel.meanings(Math.max(1, new MachineModel(given).levels())).keySet())) {
      return checked(given, other);
    }
    if (Files.exists(file()) && SourceText.lines(file()).contains("#" + BUSY)) {
      job.note("The machine's figures are in " + file() + "." + BUSY);
    }
    var values =
        new LinkedHashMap<>(
            Files.exists(file()) ? ModelFiles.values(file()) : measure(project, toolchain, job));
    MachineModel local = checked(values, file());
    values.putAll(given);
    return other == null ? local : checked(values, other);
  }

  private static MachineModel checked(Map<String, Double> values, Path file) {
    var machine = new MachineModel(values);
    Set<String> needed = MachineModel.meanings(Math.max(1, machine.levels())).keySet();
    values.forEach((name, value) -> {
      if (!needed.contains(name) && !name.equals(MachineModel.CORES)) {
        throw HotloopException.badInput(
            file + " sets " + name + ", which is no parameter of a machine.",
            "Did you mean " + Spelling.nearest(name, needed).orElseThrow() + "?");
      }
      if (value < 1 && !name.startsWith("t_") && !name.endsWith("_miss")) {
        throw HotloopException.badInput(
            file + " sets " + name + " to less than 1.",
            "Sizes are in bytes, and bandwidths in bytes a second.");
      }
    });
    needed.stream()
        .filter(name -> !values.containsKey(name))
        .findFirst()
        .ifPresent(name -> {
          throw HotloopException.badInput(file + " gives no value to " + name + ".", ADVICE);
        });
    return machine;
  }

  private static Map<String, Double> measure(Project project, Toolchain toolchain, Job job) {
    Machine caches = Machines.local(toolchain, project.stateDirectory(), job);
    var measured = new HashMap<String, Double>();
    measured.put("t_cycle", caches.cycleNanos() / 1e9);
    measured.put("line_bytes", (double) caches.caches().getFirst().lineBytes());
    for (int level = 1; level <= caches.caches().size(); level++) {
      Machine.Cache cache = caches.caches().get(level - 1);
      measured.put("l" + level + "_bytes", (double) cache.bytes());
      measured.put("l" + level + "_miss", (cache.missNanos() + cache.jumpNanos()) / 1e9);
    }
    Command command =
        Command.of(BENCHMARK.executable(project, toolchain, job))
            .with(caches.caches().stream().map(cache -> Long.toString(cache.bytes())).toList());
    job.progress("Measuring bandwidths, barriers and locks");
    try (var _ = MachineLock.timing(job)) {
      Processes.run(command, job)
          .orFail(
              HotloopException.Kind.TOOL_MISSING,
              "The machine's benchmark failed.",
              "Describe the machine in a file, and name that with --machine.")
          .stdout()
          .lines()
          .forEach(line ->
              measured.merge(
                  line.replaceFirst(" .*", ""),
                  Double.parseDouble(line.replaceFirst(".* ", "")),
                  line.startsWith("t_") ? Math::min : (_, last) -> last));
    }
    var values = new LinkedHashMap<String, Double>();
    var text =
        new StringBuilder(
            "# Models predict with these figures, in seconds and bytes. Edit them, or delete the file to have them measured again.\n");
    MachineModel.meanings(caches.caches().size())
        .forEach((name, meaning) -> {
          double value = requireNonNull(measured.get(name));
          values.put(name, name.endsWith("_bytes") ? value : Parameter.rounded(value));
          text.append(
              Exports.declaration(
                  new Parameter(name, Parameter.Kind.MACHINE, values.get(name), meaning)));
        });
    try {
      FileTrees.writeWhole(
          file(),
          (text
                  + (measured.getOrDefault("share", 1.0) < IDLE_SHARE ? "#" + BUSY + "\n" : "")
                  + "# param cores = 8  # without it, each thread has a core of its own\n")
              .getBytes(UTF_8));
      job.note(
          "Measured this machine. Its figures are in "
              + file()
              + ", which you may edit."
              + (measured.getOrDefault("share", 1.0) < IDLE_SHARE ? BUSY : ""));
    } catch (HotloopException e) {
      job.note(e.summary() + " The machine will be measured again next time.");
    }
    return values;
  }
}
