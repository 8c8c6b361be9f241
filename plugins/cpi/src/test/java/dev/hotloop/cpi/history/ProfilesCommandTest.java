package dev.hotloop.cpi.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.ExecutedFlow;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.Json;
import dev.hotloop.cpi.Programs;
import dev.hotloop.cpi.view.Records;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfilesCommandTest {
  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void open() {
    workspace = Programs.open(TestProjects.single(folder, "main.c", "#error never built\n"));
  }

  @AfterEach
  void close() {
    workspace.close();
  }

  private void store(long samples) {
    var made = new Records(samples);
    made.function("work", 0x10, samples, 2 * samples);
    made.flows.add(
        new ExecutedFlow(
            Records.MODULE,
            0x10,
            List.of(new ExecutedFlow.Block(0x10, 0x14, 250L, null, made.cost(samples, 500L))),
            List.of(new ExecutedFlow.Edge(0, 0, 249L))));
    made.result().saveTo(workspace.store(), dev.hotloop.core.job.Job.silent());
  }

  private Report run(String... arguments) {
    return picocli.CommandLine.populateCommand(new ProfilesCommand(), arguments)
        .run(workspace, Job.silent());
  }

  private String json(String pointer, String... arguments) {
    return Json.MAPPER.valueToTree(run(arguments).json()).at(pointer).toString();
  }

  @Test
  void listsShowsExportsAndSubtractsWithoutRunning() {
    store(1000);
    store(400);
    assertThat(json("/profiles/0/id")).isEqualTo("2");
    assertThat(json("/samples", "--show", "1")).isEqualTo("1000");
    assertThat(json("/samples", "--show", "latest")).isEqualTo("400");
    assertThat(json("/functions/0/change", "--diff", "previous", "latest")).isEqualTo("\"less\"");
    assertThat(run("--diff", "2", "1").text())
        .contains("+600 ms ± ", "more time, +150%", "same build");
    assertThat(json("/calls/1/name", "--calls")).isEqualTo("\"work\"");
    assertThat(run("--flow", "work").text()).contains("0x10 (249)");
    Path folded = folder.resolve("stacks");
    assertThat(run("--folded", folded.toString()).text()).contains("work");
    assertThat(folded).hasContent("work 400000");
  }

  @Test
  void aBareNameLeadsToItsOverload() {
    var made = new Records(30);
    made.function("brk", 0x10, 20, 20L);
    made.function("Grid::f(int)", 0x20, 10, 10L);
    made.result().saveTo(workspace.store(), dev.hotloop.core.job.Job.silent());
    assertThatThrownBy(() -> run("--flow", "f"))
        .hasMessageContaining("Did you mean 'Grid::f(int)'?");
  }

  @Test
  void refusalsSayWhatToDo() {
    assertThat(run().text()).contains("no stored profile");
    assertThatThrownBy(() -> run("--show", "latest")).hasMessageContaining("Make one with");
    store(100);
    assertThatThrownBy(() -> run("--diff", "previous", "latest")).hasMessageContaining("only one");
    assertThatThrownBy(() -> run("--show", "9"))
        .hasMessageContaining("No stored profile is numbered '9'");
    assertThatThrownBy(() -> run("--flow", "wrok")).hasMessageContaining("Did you mean 'work'?");
    assertThatThrownBy(() -> run("--diff", "1", "1", "--calls"))
        .hasMessageContaining("one thing at a time");
  }
}
