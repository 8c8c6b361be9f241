package dev.hotloop.core.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Workload;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;

/** A batch's files, as batch.sh takes them. */
record BatchFolder(Path path, Plan plan) {
  /** Added to a run's limit, for short programs. */
  static final double MARGIN_SECONDS = 0.25;

  private static final String PLAN = "plan.json";

  /** Program n is the trial at n - 1. */
  record Plan(
      String series, List<String> trials, int passes, double limit, double baselineSeconds) {}

  static Optional<BatchFolder> read(Path path) {
    try {
      return Optional.of(
          new BatchFolder(path, Json.MAPPER.readValue(path.resolve(PLAN), Plan.class)));
    } catch (JacksonException e) {
      // The plan is written last, and nothing is queued without it.
      return Optional.empty();
    }
  }

  static BatchFolder write(
      Path path, Project project, Device device, Batches.Order order, Job job) {
    var shipment = new Shipment(project, device.target());
    var plan =
        new Plan(
            order.series(),
            List.copyOf(order.executables().keySet()),
            order.passes(),
            order.limit(),
            order.baselineSeconds());
    String name = order.baseline().executable().getFileName().toString();
    try {
      for (String folder : List.of("results", "before", "root")) {
        Files.createDirectories(path.resolve(folder));
      }
      for (Path folder : shipment.folders()) {
        Files.createDirectories(Path.of(path + "/root" + folder));
      }
      for (Path file : shipment.files()) {
        stage(Path.of(path + "/root" + file), file, project);
      }
      List<Path> checked = project.check().files();
      for (int index = 0; index < checked.size(); index++) {
        if (Files.isRegularFile(checked.get(index))) {
          stage(path.resolve("before/" + index), checked.get(index), project);
        }
      }
      for (int number = 0; number <= plan.trials().size(); number++) {
        Path executable =
            number == 0
                ? order.baseline().executable()
                : requireNonNull(order.executables().get(plan.trials().get(number - 1)));
        Path folder = Files.createDirectories(path.resolve("programs/" + number));
        Files.copy(executable, folder.resolve(name));
        for (Path library : OwnLibraries.beside(executable)) {
          Files.copy(library, folder.resolve(library.getFileName()));
        }
      }
      Files.copy(device.helper(Runner.HELPER, job), path.resolve("runner"));
      Files.writeString(path.resolve("batch.sh"), Resources.text(BatchFolder.class, "batch.sh"));
      Files.writeString(
          path.resolve("workload.sh"), workload(project, shipment, plan, order.baseline()));
    } catch (IOException e) {
      throw HotloopException.io("write to " + path, e);
    }
    FileTrees.writeWhole(path.resolve(PLAN), Json.MAPPER.writeValueAsBytes(plan));
    return new BatchFolder(path, plan);
  }

  /** How many arrays have been queued. */
  int rounds() {
    return (int)
        FileTrees.list(path).stream()
            .filter(entry -> entry.getFileName().toString().startsWith("round-"))
            .count();
  }

  /** Deals programs to the tasks of a new array, and returns the script with its arguments. */
  List<String> nextRound(List<Integer> programs, int tasks) {
    String round = "round-" + rounds();
    for (int task = 0; task < tasks; task++) {
      String share =
          IntStream.iterate(task, at -> at < programs.size(), at -> at + tasks)
              .mapToObj(at -> programs.get(at) + "\n")
              .collect(Collectors.joining());
      FileTrees.writeWhole(path.resolve(round).resolve("" + task), share.getBytes(UTF_8));
    }
    return List.of(path.resolve("batch.sh").toString(), path.toString(), round);
  }

  /** One for each start of a task. */
  List<Path> attempts() {
    return FileTrees.list(path.resolve("results"));
  }

  /** Only the project's folder is sure to be seen by the nodes. */
  private static void stage(Path place, Path file, Project project) throws IOException {
    Files.createDirectories(place.resolveSibling(""));
    if (file.toRealPath().startsWith(project.root().toRealPath())) {
      Files.createSymbolicLink(place, file);
    } else {
      Files.copy(file, place);
    }
  }

  private static String workload(Project project, Shipment shipment, Plan plan, Build baseline) {
    Workload run = project.run();
    var environment = new TreeMap<>(OwnLibraries.environment(project, Launch.of(baseline)));
    environment.putAll(shipment.environment());
    Path stdin = run.stdin();
    List<Path> checked = project.check().files();
    return String.join(
        "\n",
        "name=" + Command.quote(baseline.executable().getFileName().toString()),
        "directory=" + Command.quote(run.directory().toString()),
        "timeout=" + run.timeout().toMillis() + "e-3",
        "most_bytes=" + Runner.OUTPUT_LIMIT,
        "passes=" + plan.passes(),
        "limit_percent=" + Math.round(100 * plan.limit()),
        "margin_nanoseconds=" + Math.round(MARGIN_SECONDS * 1e9),
        "input() { printf %s "
            + (stdin != null && Files.isRegularFile(stdin) ? "\"$work/root\"" : "")
            + Command.quote(Objects.toString(stdin, "/dev/null"))
            + "; }",
        "start() { "
            + Command.of(List.of("env"))
                .with(
                    environment.entrySet().stream()
                        .map(variable -> variable.getKey() + "=" + variable.getValue())
                        .toList())
                .asShellLine()
            + " \"$@\" "
            + Command.of(run.args().stream().map(shipment::translate).toList()).asShellLine()
            + "; }",
        "each_checked() { :"
            + IntStream.range(0, checked.size())
                .mapToObj(index ->
                    " && \"$1\" " + index + " " + Command.quote(checked.get(index).toString()))
                .collect(Collectors.joining())
            + "; }\n");
  }
}
