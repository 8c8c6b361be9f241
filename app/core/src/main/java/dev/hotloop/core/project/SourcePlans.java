package dev.hotloop.core.project;

import dev.hotloop.core.project.database.CompileDatabase;
import dev.hotloop.core.project.database.Invocation;
import dev.hotloop.core.project.database.Option;
import dev.hotloop.core.project.flags.FlagTranslator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;

/** Plans the build of a program from a list of sources, or from all those in a folder. */
final class SourcePlans {
  private SourcePlans() {}

  static BuildPlan listed(ProjectSettings.Build build, String name, Opening opening) {
    var sources = new LinkedHashSet<Path>();
    for (int i = 0; i < build.sources().size(); i++) {
      sources.addAll(
          SourcePatterns.expand(
              opening.root(), build.sources().get(i), opening.place("build.sources", i)));
    }
    return plan(units(List.copyOf(sources), build, opening), build, name, opening);
  }

  static BuildPlan found(ProjectSettings.Build build, String name, Opening opening) {
    Path root = opening.root();
    Place place = opening.place("build.sources");
    boolean cmake = Files.exists(root.resolve("CMakeLists.txt"));
    String configure =
        "Let CMake write a compile database: cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON";
    List<Path> sources = FolderSurvey.sources(root, place);
    if (sources.isEmpty()) {
      throw place.failure(
          root + " holds no source file and no " + CompileDatabase.NAME + ".",
          "Open a folder with C, C++, CUDA, OpenCL or LLVM IR files, or one such file.");
    }
    List<SourceUnit> units = units(sources, build.withFlagsOr(FolderSurvey.flags(root)), opening);
    List<String> mains =
        opening.mains(units).stream().map(unit -> opening.written(unit.source())).toList();
    if (mains.size() > 1) {
      throw place.failure(
          mains.size() + " files in " + root + " define main, so it is not one program.",
          mains,
          cmake
              ? configure
              : "Open one of them, or run `hotloop init` with --program FILE to build it with the other sources.");
    }
    if (cmake) {
      opening.note("CMakeLists.txt was not read, so the default flags hold. " + configure);
    }
    return plan(units, build, name, opening);
  }

  static List<SourceUnit> units(List<Path> sources, ProjectSettings.Build build, Opening opening) {
    List<String> flags = Objects.requireNonNullElse(build.flags(), ProjectSettings.DEFAULT_FLAGS);
    String compiler = compiler(build, opening);
    Path root = opening.root();
    List<Option> written = WrittenWords.flags(flags, root);
    List<Option> own = new ArrayList<>(opening.flags().own(written, root));
    // No command is being taken apart here, so these are meant, or are mistakes to be reported.
    written.stream()
        .filter(option -> option.isInput() || option.name().startsWith("-x"))
        .forEach(own::add);
    boolean asCxx = new Invocation(root, compiler, List.of()).drivesCxx();
    var units = new ArrayList<SourceUnit>();
    for (Path source : sources) {
      SourceUnit.Language language = SourceUnit.Language.of(source).orElseThrow();
      if (language == SourceUnit.Language.C && asCxx) {
        language = SourceUnit.Language.CXX;
      }
      if (compiler.isEmpty() || FlagTranslator.isClang(compiler)) {
        // Flags written for clang are not tried out: it reports a mistyped one itself.
        units.add(new SourceUnit(source, language, root, compiler, Option.flatten(own)));
      } else {
        units.add(
            new SourceUnit(
                source,
                language,
                root,
                compiler,
                opening.flags().forClang(own, compiler, language.probedAs(), root),
                Option.flatten(own)));
      }
    }
    return List.copyOf(units);
  }

  /** A name to look for on PATH, or an absolute path. */
  static String compiler(ProjectSettings.Build build, Opening opening) {
    String compiler = build.compiler();
    return compiler.contains("/")
        ? opening.place("build.compiler").existingFile(opening.root(), compiler).toString()
        : compiler;
  }

  private static BuildPlan plan(
      List<SourceUnit> units, ProjectSettings.Build build, String name, Opening opening) {
    if (units.stream()
        .flatMap(unit -> unit.flags().stream())
        .noneMatch(flag -> flag.matches("-f(no-)?openmp.*"))) {
      OpenMpUse.firstAmong(units.stream().map(SourceUnit::source).toList())
          .ifPresent(file ->
              opening.note(
                  opening.written(file)
                      + " uses OpenMP, but is built without it and so runs on one thread. Add -fopenmp to flags under [build], or -fno-openmp if that is meant."));
    }
    List<Artifact.LinkItem> link =
        WrittenWords.link(
                Objects.requireNonNullElse(build.link(), ProjectSettings.DEFAULT_LINK),
                opening.root())
            .stream()
            .<Artifact.LinkItem>map(Artifact.LinkArgument::new)
            .toList();
    return new BuildPlan.Compiled(
        List.of(
            new Artifact(
                name.replace('%', '_'), Artifact.Kind.EXECUTABLE, units, opening.root(), link)));
  }
}
