package dev.hotloop.core.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.JobListener;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.testing.TestSlurm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Slurm. */
class BatchesTest {
  private static final String ODD = "a b 'c' \"d\" $(touch x) `y`";
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        if (!getenv("SLURM_JOB_ID") || strcmp(argv[1], getenv("ODD")) || getchar() != 'i' || !fopen(argv[1], "r")) abort();
        FILE *out = fopen("out file", "w");
        while (getenv("SLURM_ARRAY_JOB_ID") && HOLD && access(getenv("GATE"), F_OK)) usleep(10000);
        usleep(20000);
        fprintf(out, "%d\\n", RESULT);
      }
      """;

  private static TestSlurm slurm;
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final Job job =
      new Job(
          new JobListener() {
            @Override
            public void note(String text) {
              notes.add(text);
            }
          });

  @TempDir Path folder;
  private Path root;
  private Workspace workspace;
  private Batches batches;
  private Build baseline;

  @BeforeAll
  static void startSlurm() throws IOException {
    slurm = new TestSlurm();
  }

  @AfterAll
  static void stopSlurm() {
    slurm.close();
  }

  @BeforeEach
  void open() {
    root = folder.resolve(ODD);
    TestProjects.write(root.resolve("main.c"), PROGRAM.replace("HOLD", "0").replace("RESULT", "1"));
    TestProjects.write(root.resolve(ODD), "input");
    TestProjects.write(
        root.resolve("hotloop.toml"),
        """
        [build]
        sources = ["main.c"]
        [run]
        args = ['''%1$s''']
        stdin = '''%1$s'''
        env = { ODD = '''%1$s''', GATE = '%2$s/gate' }
        [check]
        files = ["out file"]
        [targets.cluster]
        slurm = { partition = "test", nodes = 2 }
        """
            .formatted(ODD, folder));
    Project project = ProjectLoader.open(root);
    workspace =
        Workspaces.open(
            project, project.targets().getFirst(), slurm.toolchain(), new Services(List.of()), job);
    batches = workspace.measurer().batches().orElseThrow();
    baseline = workspace.builder().build(Variant.BASELINE, job);
  }

  @AfterEach
  void close() {
    workspace.close();
    slurm.await("an empty queue", () -> slurm.jobs("PENDING,RUNNING,COMPLETING").isEmpty());
  }

  @Test
  void eachTrialIsCheckedAndTimedAgainstItsNodesBaseline() {
    try (Run single = workspace.measurer().run(Launch.of(baseline), job)) {
      assertThat(single.exitCode()).isZero();
      assertThat(single.checkedFile(0)).hasContent("1");
    }
    try (Batch batch =
        prepare(
            Map.of(
                "same",
                baseline.executable(),
                "slow",
                build("0", "(usleep(60000), 1)"),
                "wrong",
                build("0", "2"),
                "crash",
                build("0", "(abort(), 1)"),
                "hang",
                build("1", "1")),
            10)) {
      Batch.Results results = batch.await(() -> true, job);
      assertThat(results.baselineSeconds()).isGreaterThan(0.02);
      assertThat(results.runs().get("same")).hasSize(2).hasOnlyElementsOfType(Referee.Timed.class);
      assertThat(((Referee.Timed) results.runs().get("slow").getFirst()).seconds())
          .isGreaterThan(results.baselineSeconds());
      assertThat(((Referee.Wrong) results.runs().get("wrong").getFirst()).difference().where())
          .isEqualTo("out file");
      assertThat(results.runs().get("crash"))
          .containsExactly(new Referee.Crashed("crashed with SIGABRT (abort)"));
      assertThat(results.runs().get("hang")).containsExactly(new Referee.Stopped());
    }
    assertThat(FileTrees.list(root))
        .extracting(file -> file.getFileName().toString())
        .containsExactlyInAnyOrder(".hotloop", "main.c", "hotloop.toml", ODD);
    assertThat(batches.pending("series")).isEmpty();
  }

  @Test
  void eachTrialLoadsItsOwnLibraries() {
    Target cluster = workspace.project().targets().getFirst();
    workspace.close();
    Project project = TestProjects.withStaleLibrary(folder.resolve("shared"));
    workspace = Workspaces.open(project, cluster, slurm.toolchain(), new Services(List.of()), job);
    batches = workspace.measurer().batches().orElseThrow();
    baseline = workspace.builder().build(Variant.BASELINE, job);
    TestProjects.write(project.root().resolve("k.c"), "int k(void) { return 2; }\n");
    Path other = workspace.builder().build(Variant.BASELINE, job).executable();
    try (Batch batch = prepare(Map.of("other", other), 10)) {
      assertThat(batch.await(() -> true, job).runs().get("other").getFirst())
          .isInstanceOf(Referee.Wrong.class);
    }
  }

  @Test
  void aRequeuedJobAndOneThatFailsAreRunAgain() {
    try (Batch batch = held()) {
      CompletableFuture<Batch.Results> results = awaitBeside(batch);
      String first = running();
      slurm.run("scontrol", "requeue", first);
      slurm.await("the requeueing", () -> slurm.jobs("PENDING").contains(first));
      slurm.run("scontrol", "update", "job=" + first, "StartTime=now");
      slurm.run("scancel", "--full", "--signal=TERM", running());
      slurm.await("the failure", () -> slurm.jobs("FAILED").contains(first));
      TestProjects.write(folder.resolve("gate"), "");
      assertThat(results.join().runs().get("held"))
          .isNotEmpty()
          .hasOnlyElementsOfType(Referee.Timed.class);
      assertThat(notes).anyMatch(note -> note.contains("FAILED") && note.contains("queued again"));
    }
  }

  @Test
  void cancelEndsTheJobsAndLeavingDoesNot() {
    CompletableFuture<Batch.Results> left = awaitBeside(held());
    String id = running();
    job.leave();
    assertThatThrownBy(left::join).hasCauseInstanceOf(CancellationException.class);
    assertThat(slurm.jobs("RUNNING")).containsExactly(id);
    TestProjects.write(folder.resolve("gate"), "");
    assertThat(batches.pending("other series")).isEmpty();
    try (Batch resumed = batches.pending("series").getFirst()) {
      assertThat(resumed.await(() -> true, Job.silent()).runs().get("held")).hasSize(2);
    }

    FileTrees.delete(folder.resolve("gate"));
    Job second = Job.silent();
    Batch batch = held();
    CompletableFuture<Batch.Results> cancelled =
        CompletableFuture.supplyAsync(
            () -> batch.await(() -> true, second), task -> new Thread(task).start());
    String other = running();
    second.cancel();
    assertThatThrownBy(cancelled::join).hasCauseInstanceOf(CancellationException.class);
    slurm.await("the cancellation", () -> slurm.jobs("CANCELLED").contains(other));
    // Slurm's signal is no fault of the trial's.
    assertThat(batches.pending("series").getFirst().await(() -> true, Job.silent()).runs())
        .isEmpty();
  }

  @Test
  void aPartitionThatDoesNotExistIsNamed() {
    var target = new Target("cluster", new Target.Slurm("nowhere"), "", "");
    assertThatThrownBy(() -> new Device(workspace.project(), target, slurm.toolchain(), job))
        .hasMessageContainingAll("Could not get a node", "nowhere");
  }

  private String running() {
    slurm.await(
        "a running trial",
        () ->
            ProcessHandle.allProcesses()
                    .anyMatch(process ->
                        process
                            .info()
                            .command()
                            .orElse("")
                            .matches(
                                ".*/1/"
                                    + Pattern.quote(
                                        baseline.executable().getFileName().toString())))
                && !slurm.jobs("RUNNING").isEmpty());
    return slurm.jobs("RUNNING").getFirst();
  }

  private CompletableFuture<Batch.Results> awaitBeside(Batch batch) {
    return CompletableFuture.supplyAsync(
        () -> batch.await(() -> true, job), task -> new Thread(task).start());
  }

  /** Its one trial runs until the gate's file exists. */
  private Batch held() {
    return prepare(Map.of("held", build("1", "1")), 2000);
  }

  private Batch prepare(Map<String, Path> trials, double limit) {
    return batches.prepare(
        new Batches.Order("series", baseline, trials, 2, limit, 0.02), Job.silent());
  }

  private Path build(String hold, String result) {
    TestProjects.write(
        root.resolve("main.c"), PROGRAM.replace("HOLD", hold).replace("RESULT", result));
    return workspace.builder().build(Variant.BASELINE, Job.silent()).executable();
  }
}
