package dev.hotloop.shell.window.setup;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectDraft;
import dev.hotloop.core.project.ProjectEditor;
import dev.hotloop.core.project.ProjectFile;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.ProjectSettings;
import dev.hotloop.core.project.ProjectWriter;
import dev.hotloop.core.project.SettingProblem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The project file that the form writes or changes.
 *
 * @param editor null for a file that does not exist yet
 * @param programs those that a new project may choose from
 */
record ProjectSetup(
    Path file, ProjectSettings settings, @Nullable ProjectEditor editor, List<String> programs) {
  /** What the form's values would give. */
  sealed interface Outcome {}

  /** A project that opens. */
  record Valid(String text, Project project) implements Outcome {}

  /**
   * Why it would not open.
   *
   * @param field the one to blame, if any
   * @param choices values that would do for that field
   */
  record Refused(@Nullable Field field, String reason, List<String> choices) implements Outcome {}

  /** For any PATH. With an empty {@code program}, the first of several is taken. */
  static ProjectSetup of(Path path, String program, Job job) {
    Path named = Files.isDirectory(path) ? path.resolve(ProjectFile.NAME) : path;
    if (ProjectFile.isToml(named.toString()) && Files.exists(named)) {
      return existing(named);
    }
    ProjectDraft draft = ProjectDraft.detect(path, program, job);
    return Files.exists(draft.file())
        ? existing(draft.file())
        : new ProjectSetup(draft.file(), draft.settings(), null, draft.programs());
  }

  private static ProjectSetup existing(Path file) {
    var editor = new ProjectEditor(file);
    return new ProjectSetup(file, editor.settings(), editor, List.of());
  }

  Outcome check(FormValues values, Job job) {
    if (values.kind() == BuildKind.BINARY && values.text(Field.BINARY).isBlank()) {
      return new Refused(Field.BINARY, "Name the program.", List.of());
    }
    try {
      ProjectSettings typed = values.settings(settings);
      String text = editor == null ? ProjectWriter.text(typed) : editor.text(typed);
      return new Valid(text, ProjectLoader.preview(file, text, job));
    } catch (FormValues.Mistyped e) {
      return new Refused(e.field, e.reason, List.of());
    } catch (HotloopException e) {
      Optional<SettingProblem> problem = SettingProblem.behind(e);
      Optional<Field> field =
          problem.flatMap(blamed -> Field.holding(blamed.key())).filter(values.kind()::uses);
      return field.isEmpty()
          ? new Refused(null, String.valueOf(e.getMessage()), List.of())
          : new Refused(
              field.get(),
              (problem.orElseThrow().reason() + " " + e.nextStep()).strip(),
              problem.orElseThrow().choices());
    }
  }

  /** Writes the file, unless the values are refused. */
  Outcome save(FormValues values, Job job) {
    Outcome outcome = check(values, job);
    if (outcome instanceof Valid valid) {
      if (editor == null) {
        ProjectWriter.create(file, valid.text());
      } else {
        editor.save(valid.text());
      }
    }
    return outcome;
  }
}
