package dev.hotloop.core.measure;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * One run of the project's workload.
 *
 * @param wrapper a command that is given the program and its arguments, such as perf; may be empty.
 *     For a target, its words that name files in {@code .hotloop} go there and come back
 * @param environment set on top of the workload's. A value that names a file in {@code .hotloop} is
 *     sent to a target before the run, and fetched after it
 * @param slowdown by how much the workload's time limit is stretched
 * @param exchanged more files in {@code .hotloop} that go to a target and come back
 */
public record Launch(
    Path executable,
    List<String> wrapper,
    Map<String, String> environment,
    double slowdown,
    List<Path> exchanged) {

  public Launch(
      Path executable, List<String> wrapper, Map<String, String> environment, double slowdown) {
    this(executable, wrapper, environment, slowdown, List.of());
  }

  public static Launch of(Build build) {
    return new Launch(build.executable(), List.of(), Map.of(), 1);
  }

  Command command(Workload workload) {
    Command command =
        Command.of(wrapper)
            .with(executable.toString())
            .with(workload.args())
            .in(workload.directory())
            .setting(workload.env())
            .setting(environment)
            .limitedTo(Duration.ofMillis((long) (workload.timeout().toMillis() * slowdown)));
    return workload.stdin() == null ? command : command.readingFrom(workload.stdin());
  }
}
