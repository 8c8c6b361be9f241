package dev.hotloop.shell.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.RealPaths;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.PlainCommand;
import dev.hotloop.core.plugin.ProjectDrafter;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectDraft;
import dev.hotloop.core.project.ProjectFile;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.ProjectSettings;
import dev.hotloop.core.project.ProjectWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** Writes a commented project file for what PATH holds. */
@CommandLine.Command(
    name = "init",
    footer = {"", "Example:", "  hotloop init ."},
    description = "Write a commented hotloop.toml; never replaces one.")
final class InitCommand implements PlainCommand {
  @CommandLine.Parameters(
      paramLabel = "PATH",
      arity = "0..1",
      description =
          "A folder, compile_commands.json, source file or executable (default: this folder).")
  Path path = Path.of(".");

  @CommandLine.Option(
      names = "--program",
      paramLabel = "NAME",
      description =
          "Which of several programs to build: an executable of the compile database, or the file with its main.")
  String program = "";

  /**
   * What {@code --json} prints.
   *
   * @param sources those that the project compiles; empty while it cannot be opened
   */
  record Written(String file, List<String> programs, List<String> sources, List<String> notes) {}

  private record Shown(String text, Written json) implements Report {}

  private final Services services;

  InitCommand(Services services) {
    this.services = services;
  }

  @Override
  public Report run(Job job) {
    boolean named = path.endsWith(ProjectFile.NAME);
    Path subject = named ? path.toAbsolutePath().resolveSibling(".") : path;
    refuseExisting(Files.isDirectory(subject) ? subject.resolve(ProjectFile.NAME) : subject);
    ProjectDraft draft = ProjectDraft.detect(subject, program, job);
    refuseExisting(draft.file());
    if (program.isEmpty() && draft.programs().size() > 1) {
      throw new HotloopException(
          HotloopException.Kind.BAD_INPUT,
          draft.root() + " holds " + draft.programs().size() + " programs.",
          String.join("\n", draft.programs()),
          "Choose one: "
              + Command.of(
                      List.of(
                          "hotloop",
                          "init",
                          path.toString(),
                          "--program",
                          draft.programs().getFirst()))
                  .asShellLine());
    }
    String text = ProjectWriter.text(draft.settings());
    String waiting = obstacle(draft);
    List<String> sources = List.of();
    List<String> notes = List.of(waiting);
    String added = "";
    if (waiting.isEmpty()) {
      Project project = ProjectLoader.preview(draft.file(), text, job);
      sources =
          project.build().units().stream()
              .map(unit -> project.displayName(unit.source().toString()))
              .toList();
      notes = project.notes();
      added =
          services.all(ProjectDrafter.class).stream()
              .map(drafter -> drafter.draft(project, job))
              .collect(Collectors.joining());
    }
    ProjectWriter.create(draft.file(), text + added);
    notes.forEach(job::note);
    String counted =
        sources.isEmpty()
            ? ""
            : " for " + sources.size() + (sources.size() == 1 ? " source file" : " source files");
    return new Shown(
        "Wrote "
            + draft.file()
            + counted
            + (added.contains("[[launch]]")
                ? ".\nCheck the sizes and arguments of each [[launch]], then try: hotloop diverge --run "
                : ".\nPut the program's arguments under [run], then try: hotloop profile ")
            + Command.quote(draft.root().toString()),
        new Written(draft.file().toString(), draft.programs(), sources, notes));
  }

  private static void refuseExisting(Path file) {
    if (ProjectFile.isToml(file.toString()) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw ProjectWriter.alreadyThere(RealPaths.of(file));
    }
  }

  /** What the user must still do before the project opens; empty if nothing. */
  private static String obstacle(ProjectDraft draft) {
    ProjectSettings.Build build = draft.settings().build();
    if (build.namesNoProgram()) {
      return "No source file was found; list the program's in sources under [build].";
    }
    return Files.exists(draft.root().resolve(build.compileCommands()))
        ? ""
        : "CMake must write the compile database first: cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON";
  }
}
