package dev.hotloop.tuning.steps;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.text.Spelling;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Settles a {@link Subject} on one function of one file. */
final class FunctionFinder {
  private static final int MAX_LISTED = 12;

  /** Each file that is tried costs a run of the front end. */
  private static final int MAX_FILES_PER_HINT = 3;

  record Found(String file, FrontEnd frontEnd, DefinedFunction function) {}

  private final Workspace workspace;
  private final Workshop workshop;
  private final Job job;
  private final Map<String, FrontEnd> read = new HashMap<>();

  FunctionFinder(Workspace workspace, Workshop workshop, Job job) {
    this.workspace = workspace;
    this.workshop = workshop;
    this.job = job;
  }

  /** Of files that are equally likely, those that the recipe names come first, then the longer. */
  Found find(Subject subject, Recipe recipe) {
    List<String> files =
        subject.file() != null
            ? List.of(subject.file())
            : workshop.files().stream()
                .sorted(
                    Comparator.comparing((String file) -> !recipe.files().containsKey(file))
                        .thenComparingLong(
                            file -> -workshop.sourcesOf(file).getFirst().toFile().length()))
                .toList();
    if (subject.function() != null) {
      return named(subject.function(), files);
    }
    return hinted(subject.hints(), files)
        .or(() -> hinted(Subject.hottest(workspace.store()), files))
        .or(() -> largest(files))
        .orElseThrow(() ->
            HotloopException.badInput(
                (subject.file() == null ? "What clang compiles" : subject.file())
                    + " defines no function.",
                "Choose a C, C++ or IR file with code in it."));
  }

  private Found named(String name, List<String> files) {
    for (String file : files) {
      List<DefinedFunction> matches = frontEnd(file).called(name);
      if (matches.size() > 1) {
        throw HotloopException.badInput(
            name + " names " + matches.size() + " functions of " + file + ".",
            matches.stream()
                .limit(MAX_LISTED)
                .map(DefinedFunction::name)
                .collect(Collectors.joining("\n  ", "Give one of them:\n  ", "")));
      }
      if (!matches.isEmpty()) {
        return new Found(file, frontEnd(file), matches.getFirst());
      }
    }
    List<String> known =
        files.stream()
            .flatMap(file -> frontEnd(file).functions().stream())
            .map(DefinedFunction::name)
            .toList();
    throw HotloopException.badInput(
        (files.size() == 1 ? files.getFirst() : "The project")
            + " defines no function "
            + name
            + ".",
        Spelling.nearest(name, known).map(near -> "Did you mean " + near + "?").orElse(""));
  }

  private Optional<Found> hinted(List<Subject.Hint> hints, List<String> files) {
    for (Subject.Hint hint : hints) {
      Path source = Path.of(hint.source());
      for (String file :
          files.stream()
              .filter(it -> workshop.sourcesOf(it).contains(source))
              .limit(MAX_FILES_PER_HINT)
              .toList()) {
        Optional<DefinedFunction> match =
            frontEnd(file).called(hint.function()).stream()
                .max(Comparator.comparingInt(DefinedFunction::instructions));
        if (match.isPresent()) {
          return Optional.of(new Found(file, frontEnd(file), match.get()));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Found> largest(List<String> files) {
    return files.stream()
        .flatMap(file ->
            frontEnd(file).largest().map(it -> new Found(file, frontEnd(file), it)).stream())
        .findFirst();
  }

  private FrontEnd frontEnd(String file) {
    return read.computeIfAbsent(
        file,
        _ -> {
          job.progress("Reading the functions of " + file);
          return FrontEnd.read(workspace, workshop, file, job);
        });
  }
}
