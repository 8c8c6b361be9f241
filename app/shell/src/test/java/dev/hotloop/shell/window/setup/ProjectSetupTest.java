package dev.hotloop.shell.window.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectSetupTest {
  @TempDir Path folder;

  @BeforeEach
  void writeProgram() {
    TestProjects.write(folder.resolve("main.c"), "int main(void) { return 0; }\n");
  }

  private ProjectSetup.Outcome save(Map<Field, String> typed) {
    ProjectSetup setup = ProjectSetup.of(folder, "", Job.silent());
    FormValues shown = FormValues.of(setup.settings());
    var texts = new EnumMap<>(shown.texts());
    texts.putAll(typed);
    return setup.save(new FormValues(shown.kind(), texts), Job.silent());
  }

  @Test
  void aProjectFileNamedInCapitalsIsTheOneThatIsEdited() {
    Path file =
        TestProjects.write(
            folder.resolve("FAST.TOML"), "[build]\nsources = ['main.c']\n[run]\nargs = ['7']\n");
    assertThat(FormValues.of(ProjectSetup.of(file, "", Job.silent()).settings()).text(Field.ARGS))
        .isEqualTo("7");
  }

  @Test
  void typedTextReachesTheProjectAsText() {
    var outcome =
        save(
            Map.of(
                Field.ARGS, "'two words' \"it's\" '$HOME' '\"]\\'",
                Field.ENV, "A=b=c\n\n  EMPTY=",
                Field.TIMEOUT, " 1.5 s",
                Field.IGNORE, "^took \\d+ ",
                Field.TOLERANCE, "1e-9"));

    assertThat(outcome).isInstanceOf(ProjectSetup.Valid.class);
    Project project = ProjectLoader.open(folder);
    assertThat(project.run().args()).containsExactly("two words", "it's", "$HOME", "\"]\\");
    assertThat(project.run().env()).isEqualTo(Map.of("A", "b=c", "EMPTY", ""));
    assertThat(project.run().timeout()).isEqualTo(Duration.ofMillis(1500));
    assertThat(project.check().ignore()).map(Object::toString).containsExactly("^took \\d+ ");
    assertThat(project.check().tolerance()).isEqualTo(1e-9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SOURCES   | mian.c | main.c
          FLAGS     | -DX="a | never closed
          ENV       | A      | NAME=value
          TIMEOUT   | soon   | 90s
          STDIN     | in.txt | does not exist
          IGNORE    | (      | not a regular expression
          TOLERANCE | 2      | below 1
          """)
  void aWrongValueBlamesItsFieldAndWritesNothing(Field field, String text, String reason) {
    var refused = (ProjectSetup.Refused) save(Map.of(field, text));

    assertThat(refused.field()).isEqualTo(field);
    assertThat(refused.reason()).contains(reason);
    assertThat(folder.resolve("hotloop.toml")).doesNotExist();
  }

  @Test
  void anEditLeavesTheRestOfTheFileAlone() {
    String written =
        """
        # Mine.
        [build]
        sources = [ 'main.c' ]  # the one
        flags = []

        [run]
        args = ["a\\nb"]
        timeout = "%s"

        [targets.pi]
        ssh = "pi.local"
        """;
    TestProjects.write(folder.resolve("hotloop.toml"), written.replace("%s", "5s"));

    save(Map.of(Field.TIMEOUT, "9", Field.ARGS, "'ab'"));

    assertThat(folder.resolve("hotloop.toml")).hasContent(written.replace("%s", "9s"));
  }
}
