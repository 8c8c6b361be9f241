package dev.hotloop.shell.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Target;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which project a command works on. */
final class ProjectOptions {

  @Parameters(
      paramLabel = "PATH",
      arity = "0..1",
      description = {
        "A folder, hotloop.toml, compile_commands.json or source file (default: this folder). Arguments after -- go to the program; without a PATH they are the program and its arguments."
      })
  @Nullable Path path;

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description = "The machine to run on (default: local).")
  String target = Target.LOCAL.name();

  Project open(ProjectCommand command, @Nullable List<String> afterDashes, Job job) {
    Project project;
    if (path == null && afterDashes != null) {
      project = prebuilt(afterDashes);
    } else if (path == null) {
      project = command.impliedProject(job).orElseGet(() -> ProjectLoader.open(Path.of("."), job));
    } else {
      project = ProjectLoader.open(path, job);
      project =
          afterDashes == null ? project : project.withRun(project.run().withArgs(afterDashes));
    }

    return project;
  }

  /** Whoever forgot the PATH meant these words as arguments, and should learn why they are not. */
  private static Project prebuilt(List<String> commandLine) {
    try {
      return ProjectLoader.prebuilt(commandLine, Path.of("").toAbsolutePath());
    } catch (HotloopException e) {
      throw HotloopException.badInput(
          e.summary(),
          e.nextStep()
              + "\nWithout a PATH, the first word after -- is the program. To give arguments to the project in this folder, put . before the --.");
    }
  }

  /** The machine that was asked for. */
  Target target(ProjectCommand command, Project project) {
    if (!command.followsTarget()
        && project.targets().stream().anyMatch(each -> each.name().equals(target))) {
      throw HotloopException.badInput(
          "This command works on this machine only, not on " + target + ".", "Leave out --target.");
    }

    List<String> known = project.allTargets().map(Target::name).toList();
    return project
        .target(target)
        .orElseThrow(() ->
            HotloopException.badInput(
                "The project has no target named "
                    + target
                    + ". Its targets: "
                    + String.join(", ", known)
                    + ".",
                "--target picks a machine. To pick one of several executables, set `target` under [build] in hotloop.toml."));
  }
}
