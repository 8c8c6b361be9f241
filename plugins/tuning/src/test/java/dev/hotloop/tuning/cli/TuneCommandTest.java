package dev.hotloop.tuning.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** Real searches, bounded by candidates. Only what timing cannot change is asserted. */
class TuneCommandTest {
  /**
   * Does a hundred times the work unless the optimiser has inlined {@code known}, which O3 will not
   * do by itself. So one change wins by a margin that no noise can hide.
   */
  private static final String INLINING_PAYS =
      """
      #include <stdio.h>
      volatile int sink;
      #define TEN(x) x x x x x x x x x x
      int known(int value) { TEN(TEN(sink += 3;)) return __builtin_constant_p(value); }
      int main(void) {
        int inlined = known(1);
        STATEMENT
        for (long i = 0; i < (inlined ? 1 : 30000000); i++) sink++;
        puts("done");
      }
      """;

  @TempDir Path temporary;
  private Project project;

  private void program(String statement) {
    project =
        TestProjects.single(
            temporary.resolve("my proj é"),
            "main.c",
            INLINING_PAYS.replace("STATEMENT", statement),
            "-O3");
  }

  private String inlining(String... more) {
    String options =
        Stream.concat(Stream.of("-inline-threshold=9000"), Stream.of(more))
            .map(option -> "'" + option + "'")
            .collect(Collectors.joining(", "));
    return TestProjects.write(
            temporary.resolve("pin.toml"),
            "version = 1\npasses = 'default<O3>'\nopt-options = [" + options + "]\n")
        .toString();
  }

  private Report run(ProjectCommand command, Job job, String... arguments) {
    new CommandLine(command).parseArgs(arguments);
    try (Workspace workspace = Workspaces.open(project, new Services(List.of()))) {
      return command.run(workspace, job);
    }
  }

  private JsonNode tune(String... arguments) {
    String[] bounded =
        Stream.concat(
                Stream.of(arguments),
                Stream.of("--candidates", "3", "--budget", "10s", "--no-polly"))
            .toArray(String[]::new);
    Report report = run(new TuneCommand(), Job.silent(), bounded);
    assertThat(report.text()).contains("Verdict: ").doesNotContain("null");
    return Json.MAPPER.valueToTree(report.json());
  }

  private static List<String> statuses(JsonNode json) {
    return json.get("trials").valueStream().map(trial -> trial.get("status").asString()).toList();
  }

  @Test
  void aWinnerIsShrunkConfirmedWrittenAndExported() {
    program("");
    Path executable = temporary.resolve("fast");
    JsonNode json =
        tune("--pin", inlining("-unswitch-threshold=0"), "--output", executable.toString());
    assertThat(json.get("verdict").asString()).isEqualTo("faster");
    assertThat(json.get("checked").asBoolean()).isTrue();
    assertThat(json.at("/interval/0").asDouble()).isGreaterThan(1);
    assertThat(json.at("/files/0/optOptions").toString())
        .contains("-inline-threshold")
        .doesNotContain("unswitch");
    assertThat(json.at("/files/0/changes/0/change").asString()).startsWith("-inline-threshold");
    assertThat(
            Processes.run(dev.hotloop.core.process.Command.of(executable), Job.silent()).stdout())
        .isEqualTo("done\n");

    run(new ExportCommand(), Job.silent(), "--to", temporary.resolve("export").toString());
    assertThat(temporary.resolve("export/recipe.toml")).content().contains("-inline-threshold");
    program("sink++;");
    assertThatThrownBy(() ->
            run(new ExportCommand(), Job.silent(), "--to", temporary.resolve("export").toString()))
        .hasMessageContaining("as they are now");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "if (inlined) puts(\"other\"); | wrong",
        "if (inlined) return 3; | wrong",
        "if (inlined) __builtin_trap(); | crashed",
        "while (inlined) sink++; | stopped"
      })
  void aCandidateThatIsFasterButFailsIsRecordedAndLeftOut(String fault, String status) {
    program(fault);
    JsonNode json = tune("--pin", inlining(), "--strategy", "random");
    assertThat(statuses(json).getFirst()).isEqualTo(status);
    assertThat(json.at("/trials/0/speedup").isNull()).isTrue();
    assertThat(json.at("/files/0/optOptions").toString()).doesNotContain("-inline-threshold=9000");
  }

  @Test
  void theBaselinesCodeIsNeverRunAsACandidateOrCalledAGain() {
    project = TestProjects.single(temporary, "main.c", "int main(void) { return 0; }", "-O3");
    JsonNode json = tune("--pin", inlining(), "--ban", "align-all-functions");
    assertThat(statuses(json).getFirst()).isEqualTo("duplicate");
    assertThat(json.at("/trials/0/runs").asInt()).isZero();
    assertThat(json.get("checked").asBoolean()).isFalse();
  }

  @Test
  void withoutMeasuringTheProgramNeverRuns() {
    program("fclose(fopen(\"ran\", \"w\"));");
    Path executable = temporary.resolve("guess");
    JsonNode json = tune("--no-measure", "--output", executable.toString());
    assertThat(project.root().resolve("ran")).doesNotExist();
    assertThat(json.get("verdict").asString()).isEqualTo("predicted");
    assertThat(json.get("checked").asBoolean()).isFalse();
    assertThat(json.get("measurements").asInt()).isZero();
    assertThat(executable).isExecutable();
  }

  @Test
  void aSearchGoesOnFromTheLastUnlessTheProgramHasChanged() {
    program("");
    assertThat(statuses(tune("--no-measure"))).hasSize(3);
    assertThat(statuses(tune("--no-measure"))).hasSize(6);
    assertThat(statuses(tune("--no-measure", "--fresh"))).hasSize(3);
    program("sink++;");
    assertThat(statuses(tune("--no-measure"))).hasSize(3);
  }

  @Test
  void outputThatVariesIsFoundBeforeAnySearch() {
    program("extern int getpid(void); printf(\"process %d\\n\", getpid());");
    assertThatThrownBy(this::tune)
        .hasMessageContaining("differs from run to run")
        .hasMessageContaining("ignore");
  }

  @Test
  void badUsageNamesItsCause() {
    program("");
    assertThatThrownBy(() -> tune("--ban", "lcim")).hasMessageContaining("licm");
    assertThatThrownBy(() -> tune("--strategy", "best"))
        .hasMessageContaining("model, random or genetic");
    assertThatThrownBy(() -> tune("--strategy", "random", "--no-measure"))
        .hasMessageContaining("must run");
    assertThatThrownBy(() -> tune("--output", project.root().resolve("main.c").toString()))
        .isInstanceOf(HotloopException.class);
    assertThat(project.root().resolve("main.c")).content().contains("known");
  }
}
