package dev.hotloop.shell.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.history.History;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.testing.TestProjects;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a store of format 2, with a result of every kind. Later versions must go on opening it. */
class HistoryTest {
  private static final String MARKUP = "=<script>alert('x')</script> & \"co\"";

  @TempDir Path folder;

  @BeforeEach
  void unpackTheStore() throws IOException {
    TestProjects.write(folder.resolve("main.c"), "int main(void) { return 0; }\n");
    try (InputStream store = HistoryTest.class.getResourceAsStream("store-2.db")) {
      Files.copy(store, Files.createDirectory(folder.resolve(".hotloop")).resolve("store.db"));
    }
  }

  private String results(Object... options) {
    return CliRun.of(Stream.concat(Stream.of("results", folder), Stream.of(options)).toArray())
        .expecting(0)
        .out();
  }

  @Test
  void everyResultOpensWhole() {
    try (Workspace workspace =
        Workspaces.open(ProjectLoader.open(folder), Plugins.discover().services())) {
      List<StoredResult> results = workspace.store().results();
      assertThat(results)
          .extracting(StoredResult::kind)
          .contains(
              "profile", "comparison", "tuning", "tiling", "divergence", "model", "optimization");
      assertThat(results)
          .allSatisfy(result -> {
            assertThat(new History(workspace).summary(result).figures()).isNotEmpty();
            workspace.store().code(result);
          });
    }
    assertThat(results("--show", "1")).contains("main.c:", "Hot loops", "CPI");
  }

  @Test
  void resultsAreNamedComparedAndDeleted() {
    assertThat(results("--name", "1", "before the edit")).contains("before the edit");
    assertThat(results("--compare", "before the edit", "1"))
        .containsPattern("Instructions +(\\S+) +\\1 +1.00 +measured");
    assertThat(CliRun.of("results", folder, "--name", "1", "7").expecting(2).err())
        .contains("neither a number");
    assertThat(
            CliRun.of("results", folder, "--delete", "2", "--delete", "nothing").expecting(2).err())
        .contains("No stored result");
    assertThat(results("--delete", "before the edit"))
        .doesNotContain("before the edit")
        .contains("O1 against");
    assertThat(results("--show", "2")).contains("A is baseline");
  }

  @Test
  void aReportStandsAloneAndKeepsTextAsText() throws IOException {
    results("--name", "1", MARKUP);
    CliRun.of(
            "report",
            folder,
            "--all",
            "--html",
            folder.resolve("r.html"),
            "--csv",
            folder.resolve("r.csv"))
        .expecting(0);
    assertThat(Files.readString(folder.resolve("r.html")))
        .contains("=&#60;script&#62;alert(&#39;x&#39;)", "<svg", "k &#60; N", ", assembly")
        .doesNotContain("<script", "src=", "href=", "url(");
    assertThat(folder.resolve("r.csv"))
        .content()
        .contains(",\"'=<script>alert('x')</script> & \"\"co\"\"\",");
    assertThat(CliRun.of("report", folder, "--html", folder.resolve("main.c")).expecting(2).err())
        .contains("would replace");
  }

  @Test
  void aStoreThatIsCutShortGivesUpWhatItStillHolds() throws IOException {
    Path file = folder.resolve(".hotloop/store.db");
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 8192));
    CliRun run = CliRun.of("results", folder).expecting(0);
    assertThat(run.err()).contains("was damaged");
    assertThat(run.out()).contains("Profile of baseline");
    assertThat(results("--show", "1")).contains("Hot loops");
  }

  @Test
  void aLibraryThatASavedBuildLacksIsNamed() {
    TestProjects.library(
        TestProjects.write(folder.resolve("lib/k.c"), "int k(void) { return 0; }\n"));
    TestProjects.write(folder.resolve("main.c"), "int k(void);\nint main(void) { return k(); }\n");
    TestProjects.write(
        folder.resolve("hotloop.toml"), "[build]\nsources = ['main.c']\nlink = ['lib/k.c.so']\n");
    Path saved = folder.resolve("saved");
    assertThat(CliRun.of("compare", folder, "--save", saved).expecting(0).err())
        .contains("does not build lib/k.c.so");
    assertThat(
            CliRun.of("compare", folder, "--against", saved, "--budget", "100ms")
                .expecting(0)
                .out())
        .contains("does not build lib/k.c.so");
  }

  @Test
  void aSavedBuildFailsTheJobOnARegression() {
    Function<String, CliRun> against =
        body -> {
          TestProjects.write(
              folder.resolve("main.c"),
              "#include <stdio.h>\n#include <unistd.h>\nint main(void) { " + body + " }\n");
          return CliRun.of(
              "compare",
              folder,
              Files.exists(folder.resolve("saved")) ? "--against" : "--save",
              folder.resolve("saved"),
              "--budget",
              "100ms");
        };
    against.apply("usleep(10000); puts(\"a\");").expecting(0);
    FileTrees.delete(folder.resolve(".hotloop"));
    assertThat(against.apply("usleep(5000); puts(\"a\");").expecting(0).out())
        .contains("No regression");
    assertThat(against.apply("usleep(30000); puts(\"a\");").expecting(1).out())
        .contains("Regression: it takes over 2.0% longer");
    CliRun.of(
            "compare",
            folder,
            "--against",
            folder.resolve("saved"),
            "--allow",
            "900%",
            "--budget",
            "100ms")
        .expecting(0);
    assertThat(against.apply("puts(\"b\");").expecting(1).out()).contains("output differs");
    assertThat(
            CliRun.of("compare", folder, "--against", folder.resolve("main.c")).expecting(2).err())
        .contains("not a build");
    assertThat(CliRun.of("compare", folder, "--save", folder.resolve("main.c")).expecting(2).err())
        .contains("would replace");
  }
}
