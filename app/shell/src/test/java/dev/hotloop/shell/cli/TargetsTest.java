package dev.hotloop.shell.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.JobListener;
import dev.hotloop.core.machine.Machines;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.testing.TestSshd;
import dev.hotloop.core.text.Json;
import dev.hotloop.tiling.cli.TileCommand;
import dev.hotloop.tuning.cli.TuneCommand;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** The plugins on a machine that is reached by SSH. */
class TargetsTest {
  private static final Target FAR = new Target("far", new Target.Ssh(TestSshd.HOST), "", "");

  /** It fails anywhere but behind the server. */
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      enum { N = 256 };
      static double a[N][N], b[N][N], c[N][N];
      int main(void) {
        if (!getenv("XDG_CACHE_HOME") || !getenv("SSH_CONNECTION")) abort();
        for (int i = 0; i < N * N; i++) a[i / N][i % N] = b[i % N][i / N] = i % 7;
        for (int i = 0; i < N; i++)
          for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
              c[i][j] += a[i][k] * b[k][j];
        printf("%a\\n", c[7][9] + c[N - 1][N - 2]);
      }
      """;

  @TempDir Path folder;
  @TempDir Path server;

  private JsonNode run(ProjectCommand command, Job job, String... options) {
    Project project = ProjectLoader.open(TestProjects.write(folder.resolve("main.c"), PROGRAM));
    try (Workspace workspace =
        Workspaces.open(project, FAR, TestSshd.in(server), Plugins.discover().services(), job)) {
      return Json.MAPPER.valueToTree(
          CommandLine.populateCommand(command, options).run(workspace, job).json());
    }
  }

  @Test
  void aSearchOutlivesItsServer() {
    var killed = new AtomicBoolean();
    var job =
        new Job(
            new JobListener() {
              @Override
              public void progress(String step, double fraction) {
                if (step.startsWith("Tuning") && !killed.get()) {
                  killed.set(TestSshd.kill(server));
                }
              }
            });
    JsonNode result = run(new TuneCommand(), job, "--budget", "8s");
    assertThat(killed).isTrue();
    assertThat(result.get("verdict").asString()).isIn("faster", "no-difference");
    assertThat(result.get("measurements").asInt()).isPositive();
  }

  @Test
  void tilingProbesTheCachesAndTimesItsNestsThere() {
    Path description =
        Machines.file(
            new Device(
                ProjectLoader.open(TestProjects.write(folder.resolve("main.c"), PROGRAM)),
                new Target("far", FAR.access(), "x86_64-linux-gnu", "x86-64"),
                TestProjects.TOOLCHAIN,
                Job.silent()));
    try {
      JsonNode result = run(new TileCommand(), Job.silent(), "--budget", "10s");
      assertThat(description).content().contains("bytes");
      assertThat(result.get("nests").findValuesAsString("status")).contains("transformed");
      assertThat(result.toString()).contains("timed on far");
    } finally {
      FileTrees.delete(description);
    }
  }

  @Test
  void whatATargetCannotDoIsRefusedByName() {
    TestProjects.write(folder.resolve("main.c"), "int main(void) { return 0; }\n");
    TestProjects.write(
        folder.resolve("hotloop.toml"),
        "[build]\nsources = [\"main.c\"]\n[targets.phone]\ntriple = \"aarch64-linux-gnu\"\n[targets.cluster]\nslurm = { partition = \"compute\" }\n");
    assertThat(CliRun.of("profile", folder, "--target", "phone").expecting(2).err())
        .contains("on this machine only");
    assertThat(CliRun.of("tune", folder, "--target", "phone").expecting(2).err())
        .contains("Nothing can be timed on phone", "--no-measure");
    assertThat(CliRun.of("tune", folder, "--target", "cluster").expecting(2).err())
        .contains("Slurm");
    assertThat(
            CliRun.of("compare", folder, "--passes", "O1", "--target", "phone", "--json")
                .expecting(0)
                .json()
                .get("verdict")
                .asString())
        .isEqualTo("untimed");
  }
}
