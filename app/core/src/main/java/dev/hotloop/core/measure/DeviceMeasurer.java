package dev.hotloop.core.measure;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Workload;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.remote.Mirror;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Measures on another machine. The helper that times a run here times it there, so the connection
 * is in no time.
 */
public final class DeviceMeasurer implements Measurer {
  private static final Pattern UNLOADABLE =
      Pattern.compile(
          "(?m)^.*(error while loading shared libraries|version `[^']*' not found \\(required by).*");

  private final Project project;
  private final Device device;
  private final OutputChecker checker;

  public DeviceMeasurer(Project project, Device device) {
    this.project = project;
    this.device = device;
    checker = new OutputChecker(project);
  }

  @Override
  public Run run(Launch launch, Job job) {

    var shipment = new Shipment(project, device.target());
    Scratch scratch = Scratch.in(project.stateDirectory());
    try (var _ = device.quiet(job)) {
      Run run = device.call(mirror -> run(launch, shipment, mirror, scratch.directory(), job), job);
      job.log(run.asResult());
      return requireLoaded(run, device.target().name());
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private Run run(Launch launch, Shipment shipment, Mirror mirror, Path folder, Job job)
      throws IOException {
    Workload workload = project.run();
    List<Path> checked = project.check().files();
    mirror.makeFolders(shipment.folders());
    mirror.update(shipment.files());
    for (Path file : checked) {
      mirror.reset(file);
    }
    Path runner = device.helper(Runner.HELPER, job);
    for (Path program :
        Stream.concat(
                Stream.of(runner, launch.executable()),
                OwnLibraries.beside(launch.executable()).stream())
            .toList()) {
      mirror.offer(program);
    }
    var environment = new HashMap<>(Map.of("PWD", mirror.path(workload.directory())));
    environment.putAll(shipment.environment());
    launch.environment().forEach((name, value) -> environment.put(name, placed(value, mirror)));
    environment.putAll(OwnLibraries.environment(project, launch));
    var exchanged = new ArrayList<>(launch.exchanged());
    for (Path file :
        Stream.concat(launch.wrapper().stream(), launch.environment().values().stream())
            .filter(this::isOwn)
            .map(Path::of)
            .toList()) {
      if (Files.isExecutable(file)) {
        mirror.offer(file);
      } else {
        exchanged.add(file);
      }
    }
    mirror.makeFolders(
        exchanged.stream().map(file -> file.resolveSibling("")).collect(Collectors.toSet()));
    for (Path file : exchanged) {
      mirror.send(file);
    }
    Path input = workload.stdin();
    Command command = launch.command(workload);
    Command there =
        Command.of(launch.wrapper().stream().map(word -> placed(word, mirror)).toList())
            .with(mirror.path(launch.executable()))
            .with(workload.args().stream().map(shipment::translate).toList())
            .limitedTo(command.timeout());
    String report =
        mirror.run(
            workload.directory(),
            environment,
            Runner.words(
                mirror.path(runner),
                input == null
                    ? there
                    : there.readingFrom(
                        Files.isRegularFile(input) ? Path.of(mirror.path(input)) : input),
                launch.wrapper().isEmpty()
                    ? "./" + launch.executable().getFileName()
                    : there.arguments().getFirst(),
                Path.of(mirror.spare(""))));
    // The helper is stopped from outside only when the connection or the device goes down.
    if (report.contains("stopped ")) {
      throw new IOException(report);
    }
    Run run = Runner.parse(report.strip(), command, folder);
    FileTrees.list(folder).forEach(FileTrees::delete);
    mirror.fetch(mirror.spare("stdout"), run.stdout());
    mirror.fetch(mirror.spare("stderr"), run.stderr());
    for (int index = 0; index < checked.size(); index++) {
      mirror.fetch(mirror.path(checked.get(index)), run.checkedFile(index));
    }
    // A run that is repeated must be sent the files as they were.
    for (Path file : exchanged) {
      Files.deleteIfExists(arriving(file));
      mirror.fetch(mirror.path(file), arriving(file));
      mirror.forget(file);
    }
    for (Path file : exchanged) {
      if (Files.exists(arriving(file))) {
        Files.move(arriving(file), file, StandardCopyOption.REPLACE_EXISTING);
      }
    }
    return run;
  }

  private static Path arriving(Path file) {
    return Path.of(file + ".arriving");
  }

  private boolean isOwn(String word) {
    return word.startsWith(project.stateDirectory() + "/");
  }

  private String placed(String word, Mirror mirror) {
    return isOwn(word) ? mirror.path(Path.of(word)) : word;
  }

  @Override
  public Optional<Batches> batches() {
    return device.cluster().map(cluster -> new Batches(project, device, cluster));
  }

  /** All variants would fail alike, and the loader's failure would be timed. */
  static Run requireLoaded(Run run, String machine) {
    Matcher complaint = UNLOADABLE.matcher(run.exitCode() == 0 ? "" : run.errorOutput());
    if (complaint.find()) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          machine + " lacks a library that the program was linked with.",
          complaint.group(),
          "Install it there, add -static to `link`, or give the target a `sysroot` with the device's libraries.");
    }
    return run;
  }

  @Override
  public Optional<Difference> difference(Run expected, Run actual, Job job) {
    return checker.firstDifference(expected, actual, job);
  }

  @Override
  public Comparison compare(Build reference, Build a, Build b, TimingPlan plan, Job job) {
    try (var _ = device.quiet(job)) {
      job.progress(
          "Running "
              + reference.variant().name()
              + " on "
              + device.target().name()
              + " for its output");
      try (Run expected = run(Launch.of(reference), job).requireCompleted()) {
        List<Path> unchecked =
            device.call(Mirror::written, job).stream()
                .filter(file -> !project.check().files().contains(file))
                .toList();
        job.progress(CheckedComparison.REPEATING);
        return new CheckedComparison(
                build -> run(Launch.of(build), job), checker, reference, expected, job)
            .between(a, b, plan, () -> UncheckedFiles.note(project, unchecked))
            .noting(
                "Checked and timed on "
                    + device.title()
                    + "."
                    + (device.hasUnlikeCores(job) ? " " + Device.UNLIKE_CORES : ""));
      }
    }
  }
}
