package dev.hotloop.core.project;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.RealPaths;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.database.CompileDatabase;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Opens projects. It runs nothing of a project and writes nothing. A failure that a setting would
 * mend, such as a choice among several programs, has a {@link SettingProblem} behind it.
 */
public final class ProjectLoader {
  private ProjectLoader() {}

  /** Opens a folder, a project file, a compile database, one source file or an executable. */
  public static Project open(Path path) {
    return open(path, Job.silent());
  }

  public static Project open(Path path, Job job) {
    Path origin = existing(path);
    if (Files.isDirectory(origin)) {
      Path file = origin.resolve(ProjectFile.NAME);
      if (!Files.exists(file)
          && Files.exists(origin.resolve("CMakeCache.txt"))
          && Files.exists(origin.resolve(CompileDatabase.NAME))) {
        return fromDatabase(origin.resolve(CompileDatabase.NAME), job);
      }
      return Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          ? fromText(file, ProjectFile.text(existing(file)), origin, job)
          : implied(
              ProjectPaths.nameOf(origin),
              origin,
              origin,
              ProjectSettings.Build.ofSources(List.of(), null),
              job);
    }
    String name = ProjectPaths.nameOf(origin);
    Path folder = ProjectPaths.folderOf(origin);
    if (ProjectFile.isToml(name)) {
      return fromText(origin, ProjectFile.text(origin), origin, job);
    }
    if (SourceUnit.Language.of(origin).isPresent()) {
      return implied(
          ProjectPaths.stemOf(origin),
          folder,
          origin,
          ProjectSettings.Build.ofSources(List.of(name), null),
          job);
    }
    if (name.endsWith(".pam")) {
      // A performance model is no program, and has nothing to build.
      return new Project(
          ProjectPaths.stemOf(origin),
          folder,
          origin,
          new BuildPlan.Compiled(List.of()),
          Workload.plain(folder),
          OutputCheck.EXACT,
          List.of());
    }
    if (name.endsWith(".json")) {
      return fromDatabase(origin, job);
    }
    if (Files.isExecutable(origin)) {
      return prebuilt(
          List.of(origin.toString()),
          Files.isWritable(folder) && !onSearchPath(name).equals(Optional.of(origin))
              ? folder
              : Path.of(""));
    }
    throw HotloopException.badInput(
        origin + " is not something that Hotloop can open.",
        "Give a folder, a hotloop.toml, a compile_commands.json, an executable, or one .c, .cpp, .cu, .cl, .ll, .bc or .pam file.");
  }

  /** The project that a project file would describe if it held this text. */
  public static Project preview(Path file, String text, Job job) {
    Path origin = RealPaths.of(file);
    return fromText(origin, text, origin, job);
  }

  /** A program that exists already, found as a shell would find it, with its arguments. */
  public static Project prebuilt(List<String> commandLine, Path cwd) {
    if (commandLine.isEmpty() || commandLine.getFirst().isEmpty()) {
      throw HotloopException.badInput(
          "No program was named.", "Put it and its arguments after --.");
    }
    Path root = RealPaths.of(cwd);
    Path binary = executable(root, commandLine.getFirst(), false, Place.unwritten("build.binary"));
    return new Project(
        ProjectPaths.nameOf(binary),
        root,
        binary,
        new BuildPlan.Prebuilt(binary),
        Workload.plain(root).withArgs(commandLine.subList(1, commandLine.size())),
        OutputCheck.EXACT,
        List.of());
  }

  static Path existing(Path path) {
    Path found = RealPaths.of(path);
    if (!Files.exists(found)) {
      throw HotloopException.badInput(
          found + " does not exist.",
          ProjectPaths.hintForMissing(Path.of("").toAbsolutePath(), path.toString())
              .orElse(
                  "Give a project's folder, its hotloop.toml or compile_commands.json, or a source file."));
    }
    if (!Files.isDirectory(found) && !Files.isRegularFile(found)) {
      throw HotloopException.badInput(
          found + " is neither a file nor a folder.", "Save its content to a file, and open that.");
    }
    return found;
  }

  /** A project file at the top of the sources holds for the database that it names. */
  private static Project fromDatabase(Path origin, Job job) {
    CompileDatabase database = CompileDatabase.read(origin);
    Path root = database.sourceTree();
    Path file = root.resolve(ProjectFile.NAME);
    if (Files.isRegularFile(file)) {
      String text = ProjectFile.text(file);
      String named = ProjectFile.parse(file, text).settings().build().compileCommands();
      if (!named.isEmpty()
          && List.of(origin, ProjectPaths.folderOf(origin))
              .contains(RealPaths.of(root.resolve(named)))) {
        return fromText(file, text, origin, job);
      }
    }
    String name = ProjectPaths.nameOf(root);
    var opening = new Opening(root, null, job);
    BuildPlan plan =
        new DatabasePlans(
                database, ProjectSettings.Build.ofDatabase(origin.toString(), ""), opening)
            .plan(name);
    return new Project(
        name, root, origin, plan, Workload.plain(root), OutputCheck.EXACT, opening.notes());
  }

  private static Project implied(
      String name, Path root, Path origin, ProjectSettings.Build build, Job job) {
    var opening = new Opening(root, null, job);
    BuildPlan plan = plan(build, name, opening);
    return new Project(
        name, root, origin, plan, Workload.plain(root), OutputCheck.EXACT, opening.notes());
  }

  private static Project fromText(Path path, String text, Path origin, Job job) {
    Path root = ProjectPaths.folderOf(path);
    String name =
        path.endsWith(ProjectFile.NAME) ? ProjectPaths.nameOf(root) : ProjectPaths.stemOf(path);
    ProjectFile file = ProjectFile.parse(path, text);
    List<KernelLaunch> launches = file.launches(root);
    List<Target> targets = file.targets();
    var opening = new Opening(root, file, job);
    BuildPlan plan = plan(file.settings().build(), name, opening);
    Workload workload = RunPlans.workload(file.settings().run(), opening);
    var inputs = new HashSet<Path>(Set.of(path));
    plan.units().forEach(unit -> inputs.add(unit.source()));
    if (workload.stdin() != null) {
      inputs.add(workload.stdin());
    }
    if (plan instanceof BuildPlan.Prebuilt prebuilt) {
      inputs.add(prebuilt.binary());
    }
    OutputCheck check = RunPlans.check(file.settings().check(), inputs, opening);
    return new Project(
        name, root, origin, plan, workload, check, launches, targets, opening.notes());
  }

  private static BuildPlan plan(ProjectSettings.Build build, String name, Opening opening) {
    if (!build.binary().isEmpty()) {
      return new BuildPlan.Prebuilt(
          executable(opening.root(), build.binary(), true, opening.place("build.binary")));
    }
    if (!build.sources().isEmpty()) {
      return SourcePlans.listed(build, name, opening);
    }
    if (!build.compileCommands().isEmpty()) {
      return new DatabasePlans(
              DatabasePlans.named(build.compileCommands(), opening), build, opening)
          .plan(name);
    }
    List<Path> databases = FolderSurvey.databases(opening.root());
    if (!databases.isEmpty()) {
      if (databases.size() > 1) {
        opening.note(
            "Of "
                + databases.size()
                + " compile databases, "
                + opening.written(databases.getFirst())
                + " is used. Name another with compile-commands under [build].");
      }
      return new DatabasePlans(CompileDatabase.read(databases.getFirst()), build, opening)
          .plan(name);
    }
    if (!build.target().isEmpty()) {
      throw opening
          .place("build.target")
          .failure(
              "It picks an executable of a compile database, and none was found.",
              "Name one with compile-commands, or list the program's sources.");
    }
    return SourcePlans.found(build, name, opening);
  }

  /** A bare name is looked for both in the folder and on PATH; a shell prefers PATH. */
  private static Path executable(Path base, String written, boolean folderFirst, Place place) {
    boolean local =
        written.contains("/") || (folderFirst && Files.isRegularFile(place.resolve(base, written)));
    Optional<Path> found = local ? Optional.empty() : onSearchPath(written);
    if (!local && found.isEmpty() && !Files.exists(place.resolve(base, written))) {
      throw place.failure(
          written + " was not found, neither on PATH nor in " + base + ".",
          ProjectPaths.hintForMissing(base, written).orElse("Build it first, or give its path."));
    }
    Path binary = found.orElseGet(() -> place.existingFile(base, written));
    if (!Files.isExecutable(binary)) {
      throw place.failure(
          binary + " is not executable.",
          SourceUnit.Language.of(binary).isPresent()
              ? "It is a source file: open it as the project, or list it in sources."
              : "If it is a program, run: chmod +x " + Command.quote(binary.toString()));
    }
    return RealPaths.of(binary);
  }

  private static Optional<Path> onSearchPath(String name) {
    return Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "").split(":", -1))
        .filter(folder -> folder.startsWith("/"))
        .map(folder -> RealPaths.of(Path.of(folder, name)))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }
}
