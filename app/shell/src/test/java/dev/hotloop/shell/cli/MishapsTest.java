package dev.hotloop.shell.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.Installation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.shell.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole Hotloop processes, when the world goes wrong around them. */
class MishapsTest {
  private static final String PROGRAM =
      "#include <stdio.h>\nint main(void) { fputs(\"new\", fopen(\"out.txt\", \"w\")); puts(\"done\"); }\n";

  @TempDir Path folder;
  private Path project;

  @BeforeEach
  void writeProject() {
    project = folder.resolve("my 100% project");
    TestProjects.write(project.resolve("main.c"), PROGRAM);
    TestProjects.write(
        project.resolve("hotloop.toml"),
        "[build]\nsources = ['main.c']\n[check]\nfiles = ['out.txt']\n");
  }

  private Command compare() {
    return Command.of(
        Path.of(System.getProperty("java.home"), "bin/java"),
        "@" + Installation.home().resolve("app/jvm.options"),
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName(),
        "compare",
        project.toString(),
        "--passes",
        "O1",
        "--budget",
        "100ms",
        "--no-loops");
  }

  private int stored() {
    return CliRun.of("results", project, "--json").expecting(0).json().get("results").size();
  }

  @Test
  void twoProcessesShareAProject() {
    assertThat(
            Parallel.map(
                List.of(compare(), compare()), command -> Processes.run(command, Job.silent())))
        .allMatch(ProcessResult::succeeded);
    assertThat(stored()).isEqualTo(2);
  }

  @Test
  void killsAtRandomMomentsLoseNoFinishedResult() {
    ProcessResult first = Processes.run(compare(), Job.silent());
    var random = new Random(1);
    int finished = 1;
    for (int kill = 0; kill < 5; kill++) {
      TestProjects.write(project.resolve("main.c"), PROGRAM + "int version = " + kill + ";\n");
      Duration moment =
          Duration.ofMillis((long) (first.elapsed().toMillis() * random.nextDouble(0.3, 1)));
      finished += Processes.run(compare().limitedTo(moment), Job.silent()).succeeded() ? 1 : 0;
    }
    CliRun.of("compare", project, "--passes", "O1", "--budget", "100ms", "--no-loops").expecting(0);
    assertThat(stored()).isGreaterThan(finished);
    CliRun.of("report", project, "--all", "--html", folder.resolve("r.html")).expecting(0);
  }

  @Test
  void aFileThatAKilledRunHasOverwrittenIsKept() throws IOException, InterruptedException {
    TestProjects.write(project.resolve("out.txt"), "mine");
    TestProjects.write(
        project.resolve("main.c"),
        PROGRAM.replace("puts(\"done\")", "fflush(0); for (;;) getchar()"));
    Process hotloop =
        new ProcessBuilder(compare().arguments())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    while (hotloop.isAlive() && !Files.readString(project.resolve("out.txt")).equals("new")) {
      Thread.sleep(20);
    }
    hotloop.destroyForcibly().waitFor();
    TestProjects.write(project.resolve("main.c"), PROGRAM);
    String said =
        CliRun.of("compare", project, "--passes", "O1", "--budget", "100ms", "--no-loops")
            .expecting(0)
            .err();
    Matcher kept =
        Pattern.compile("may have overwritten out.txt. What it held before is in (.*)\\.\n")
            .matcher(said);
    assertThat(kept.find()).as(said).isTrue();
    assertThat(Path.of(kept.group(1))).hasContent("mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"8k", "48k", "96k"})
  void aFullDiskIsNamed(String size) {
    ProcessResult result =
        mounted(
            "mkdir \"$0/.hotloop\" && mount -t tmpfs -o size=" + size + " none \"$0/.hotloop\"");
    assertThat(result.stderr())
        .containsPattern("No space left|disk is full")
        .doesNotContain("\tat ", "fault of its own", "Name the missing library");
  }

  @Test
  void aReadOnlyFolderIsNamed() {
    ProcessResult result = mounted("mount --bind \"$0\" \"$0\" && mount -o remount,bind,ro \"$0\"");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("Read-only file system", "or on a copy");
  }

  /** Runs Hotloop after a script has mounted something that only they see. */
  private ProcessResult mounted(String script) {
    org.junit.jupiter.api.Assumptions.assumeTrue(
        Processes.run(
                Command.of(List.of("unshare", "--mount", "--map-root-user", "true")), Job.silent())
            .succeeded(),
        "needs user namespaces");
    return Processes.run(
        compare()
            .under(
                "unshare",
                "--mount",
                "--map-root-user",
                "sh",
                "-c",
                script + " && exec \"$@\"",
                project.toString()),
        Job.silent());
  }
}
