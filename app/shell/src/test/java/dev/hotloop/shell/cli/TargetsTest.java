package dev.hotloop.shell.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.JobListener;
import dev.hotloop.core.machine.Machines;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.remote.Processor;
import dev.hotloop.core.testing.ListeningSshd;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.testing.TestSlurm;
import dev.hotloop.core.testing.TestSshd;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.cpi.CpiPlugin;
import dev.hotloop.tiling.cli.TileCommand;
import dev.hotloop.tuning.cli.TuneCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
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
    return run(PROGRAM, FAR, TestSshd.in(server), command, job, options);
  }

  private JsonNode run(
      String program,
      Target target,
      Toolchain toolchain,
      ProjectCommand command,
      Job job,
      String... options) {
    Project project = ProjectLoader.open(TestProjects.write(folder.resolve("main.c"), program));
    try (Workspace workspace =
        Workspaces.open(project, target, toolchain, Plugins.discover().services(), job)) {
      return Json.MAPPER.valueToTree(
          CommandLine.populateCommand(command, options).run(workspace, job).json());
    }
  }

  private static Job onStep(String start, Consumer<Job> action) {
    var job = new AtomicReference<Job>();
    var done = new AtomicBoolean();
    job.set(
        new Job(
            new JobListener() {
              @Override
              public void progress(String step, double fraction) {
                if (step.matches(start + ".*") && !done.getAndSet(true)) {
                  action.accept(job.get());
                }
              }
            }));
    return job.get();
  }

  @Test
  void aSearchOutlivesItsServer() throws IOException {
    try (var sshd = new ListeningSshd(server)) {
      var restart = new CompletableFuture<Boolean>();
      Job job =
          onStep(
              "(Tuning.* [1-9]\\d* measured|Timing the leaders)",
              _ -> {
                sshd.close();
                CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS)
                    .execute(() -> {
                      sshd.start();
                      restart.complete(true);
                    });
              });
      JsonNode result =
          run(PROGRAM, FAR, sshd.toolchain(), new TuneCommand(), job, "--budget", "4s");
      assertThat(restart).isCompleted();
      assertThat(result.get("verdict").asString()).isIn("faster", "no-difference");
      assertThat(result.get("measurements").asInt()).isPositive();
    }
  }

  @Test
  void aSearchOnAClusterIsLeftAndCollectedLater() throws IOException {
    try (var slurm = new TestSlurm()) {
      var cluster =
          new Target("cluster", new Target.Slurm(TestSlurm.PARTITION, 1, List.of()), "", "");
      String program = PROGRAM.replace("SSH_CONNECTION", "SLURM_JOB_ID");
      assertThatThrownBy(() ->
              run(
                  program,
                  cluster,
                  slurm.toolchain(),
                  new TuneCommand(),
                  onStep("Timing . trials", Job::leave),
                  "--budget",
                  "4s"))
          .isInstanceOf(CancellationException.class);
      slurm.await("the batch", () -> slurm.jobs("PENDING,RUNNING").isEmpty());
      assertThat(slurm.jobs("COMPLETED")).anyMatch(id -> id.endsWith("_0"));

      JsonNode result =
          run(
              program,
              cluster,
              slurm.toolchain(),
              new TuneCommand(),
              Job.silent(),
              "--budget",
              "2s",
              "--candidates",
              "1");
      assertThat(result.get("verdict").asString()).isIn("faster", "no-difference");
      assertThat(result.get("measurements").asInt()).isGreaterThan(1);
      assertThat(folder.resolve(".hotloop/batches")).isEmptyDirectory();
    }
  }

  @Test
  void aProfileIsSampledAndCountedThere() {
    ProjectCommand profile = new CpiPlugin().commands().getFirst();
    JsonNode result = run(profile, Job.silent());
    JsonNode hottest =
        result
            .get("loops")
            .valueStream()
            .filter(loop -> loop.get("line").asInt() == 9)
            .findFirst()
            .orElseThrow();
    assertThat(hottest.get("share").asDouble()).isGreaterThan(0.5);
    assertThat(hottest.get("instructions").asLong()).isGreaterThan(256 * 256 * 256 / 8);
    assertThat(hottest.get("cpi").asDouble()).isPositive();
  }

  /** Vectorising this sum would undo its fused multiply-adds, and change its last bits. */
  @Test
  void tuningForAPhoneGivesAnArmProgramWithTheSameBits() {
    Path source =
        TestProjects.write(
            folder.resolve("main.c"),
            """
            #include <stdio.h>
            static double x[40][40], b[40][20], sum[20];
            int main(void) {
              for (int i = 0; i < 1600; i++) x[i / 40][i % 40] = b[i % 40][i % 20] = 1.0 / (i + 3);
              for (int r = 0; r < 20; r++)
                for (int j = 0; j < 40; j++)
                  for (int k = 0; k < 40; k++) sum[r] += x[j][k] * b[j][r] * b[k][r];
              for (int r = 0; r < 20; r++) printf("%a\\n", sum[r]);
            }
            """);
    JsonNode result =
        CliRun.of(
                "tune",
                source,
                "--platform",
                "cortex-a55",
                "--no-measure",
                "--budget",
                "4s",
                "--output",
                folder.resolve("tuned"),
                "--json")
            .expecting(0)
            .json();
    assertThat(result.get("verdict").asString()).isEqualTo("predicted");
    assertThat(result.get("labels").asString()).isEqualTo("simulated");
    var phone = new Processor("aarch64-linux-gnu", "cortex-a55", null);
    Processes.run(
        TestProjects.TOOLCHAIN
            .command(Tool.CLANG, "-O3", "-fuse-ld=lld", "main.c", "-o", "plain")
            .with(phone.adapt(List.of(), true))
            .in(folder),
        Job.silent());
    Function<String, String> output =
        name ->
            Processes.run(
                    phone.emulator(TestProjects.TOOLCHAIN).with(folder.resolve(name).toString()),
                    Job.silent())
                .stdout();
    assertThat(output.apply("tuned")).hasLineCount(20).isEqualTo(output.apply("plain"));

    JsonNode rows =
        CliRun.of("predict", source, "--passes", "function(sroa)", "--json")
            .expecting(0)
            .json()
            .get("platforms");
    assertThat(rows.findValuesAsString("platform"))
        .contains("znver3", "znver4", "cortex-a55", "neoverse-n1");
    assertThat(rows.findValues("speedup"))
        .hasSize(rows.size())
        .allMatch(ratio -> ratio.asDouble() < 1);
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
        .contains("Nothing can be timed on phone");
    assertThat(CliRun.of("tune", folder, "--target", "phone").expecting(2).err())
        .contains("Nothing can be timed on phone", "--no-measure");
    assertThat(CliRun.of("targets", folder, "--target", "phone").expecting(0).out())
        .contains("ran under QEMU");
    assertThat(
            CliRun.of("compare", folder, "--passes", "O1", "--target", "phone", "--json")
                .expecting(0)
                .json()
                .get("verdict")
                .asString())
        .isEqualTo("untimed");
    Path recipe = TestProjects.write(folder.resolve("r.toml"), "version = 1\npasses = 'O1'\n");
    CliRun.of(
            "export",
            folder,
            "--target",
            "phone",
            "--recipe",
            recipe,
            "--to",
            folder.resolve("out"))
        .expecting(0);
    assertThat(folder.resolve("out/hotloop-cc")).isExecutable();
  }
}
