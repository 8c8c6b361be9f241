package dev.hotloop.core.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.UserLocale;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Starts programs through a small native helper, which times them and ends their descendants. */
final class Runner {
  /** Both output streams together; past it the program is stopped before it fills the disk. */
  static final long OUTPUT_LIMIT = 4L << 30;

  static final NativeProgram HELPER = new NativeProgram(Runner.class, "runner");

  private final Project project;
  private final Toolchain toolchain;
  private @Nullable Path helper;

  Runner(Project project, Toolchain toolchain) {
    this.project = project;
    this.toolchain = toolchain;
  }

  /** Runs a command with its output going to files in the folder. */
  Run run(Command command, String programName, Path folder, Job job) {
    var builder =
        new ProcessBuilder(words(helper(job).toString(), command, programName, folder))
            .redirectErrorStream(true);
    builder.directory(project.run().directory().toFile());
    UserLocale.restore(builder.environment());
    builder.environment().put("PWD", project.run().directory().toString());
    builder.environment().putAll(command.environment());
    try {
      Process process = builder.start();
      try (var _ = job.onCancel(() -> process.toHandle().destroy());
          var _ = process.getOutputStream();
          InputStream output = process.getInputStream()) {
        String report = new String(output.readAllBytes(), UTF_8).strip();
        job.checkCancelled();
        return parse(report, command, folder);
      }
    } catch (IOException e) {
      throw HotloopException.io("run " + command.asShellLine(), e);
    }
  }

  /** The helper's command line. */
  static List<String> words(String helper, Command command, String programName, Path folder) {
    var arguments =
        new ArrayList<>(
            List.of(
                helper,
                Double.toString(command.timeout().toMillis() / 1e3),
                Long.toString(OUTPUT_LIMIT),
                Objects.toString(command.stdin(), "/dev/null"),
                folder.resolve("stdout").toString(),
                folder.resolve("stderr").toString(),
                command.arguments().getFirst(),
                programName));
    arguments.addAll(command.arguments().subList(1, command.arguments().size()));
    return arguments;
  }

  static Run parse(String report, Command command, Path folder) {
    // The dynamic loader may have complained first, about the workload's own environment.
    List<String> fields = List.of(report.substring(report.lastIndexOf('\n') + 1).split(" ", -1));
    if (fields.size() != 4 || !fields.getLast().matches("\\d+")) {
      throw new HotloopException(
          HotloopException.Kind.BAD_INPUT,
          "The program could not be started.",
          report,
          "Check `stdin` and `directory` under [run].");
    }
    int status = Integer.parseInt(fields.get(1));
    double wall = Long.parseLong(fields.get(2)) / 1e9;
    double cpu = Long.parseLong(fields.get(3)) / 1e9;
    return switch (fields.getFirst()) {
      case "exited" -> new Run(command, status, 0, false, wall, cpu, folder);
      case "signalled" -> new Run(command, 128 + status, status, false, wall, cpu, folder);
      case "timeout" -> new Run(command, 128 + 9, 0, true, wall, cpu, folder);
      case "flood" -> new Run(command, 128 + Run.FLOODED, Run.FLOODED, false, wall, cpu, folder);
      case "unstarted" ->
          throw new HotloopException(
              HotloopException.Kind.PROGRAM_FAILED,
              command.arguments().getFirst()
                  + " could not be started: "
                  + Run.startFailure(status)
                  + ".",
              "$ " + command.asShellLine(),
              "");
      default -> throw new CancellationException("Cancelled.");
    };
  }

  private synchronized Path helper(Job job) {
    if (helper == null || !Files.exists(helper)) {
      helper = HELPER.executable(project, toolchain, job);
    }
    return helper;
  }
}
