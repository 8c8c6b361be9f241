package dev.hotloop.core.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.machine.MachineFunction;
import dev.hotloop.core.code.machine.MachineInstruction;
import dev.hotloop.core.code.machine.MachineReader;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.project.Workload;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.testing.TestSshd;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceTest {
  private static final Target FAR = new Target("far", new Target.Ssh(TestSshd.HOST), "", "");
  private static final TimingPlan BRIEF = new TimingPlan(Duration.ofMillis(100), true);
  private static final String HEADERS =
      "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n";

  @TempDir Path temporary;
  @TempDir Path server;

  private Project project(String body, String settings) {
    Path folder = temporary.resolve("it's a $(touch x) \"project\"");
    TestProjects.write(
        folder.resolve("main.c"), HEADERS + "int main(int argc, char **argv) {\n" + body + "\n}\n");
    TestProjects.write(
        folder.resolve("hotloop.toml"), "[build]\nsources = [\"main.c\"]\n" + settings);
    return ProjectLoader.open(folder);
  }

  private Workspace open(Project project, Target target) {
    return Workspaces.open(
        project, target, TestSshd.in(server), new Services(List.of()), Job.silent());
  }

  private static Build build(Workspace workspace, Variant variant) {
    return workspace.builder().build(variant, Job.silent());
  }

  private static List<String> output(Workspace workspace, Job job) {
    try (Run run = workspace.measurer().run(Launch.of(build(workspace, Variant.BASELINE)), job)) {
      assertThat(run.exitCode()).as(run.errorOutput()).isZero();
      return SourceText.lines(run.stdout());
    }
  }

  private static Comparison compare(Workspace workspace, Variant other) {
    Build baseline = build(workspace, Variant.BASELINE);
    return workspace
        .measurer()
        .compare(baseline, baseline, build(workspace, other), BRIEF, Job.silent());
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    long end = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).isLessThan(end);
      Thread.sleep(20);
    }
  }

  @Test
  void aProgramLoadsItsOwnLibrariesHereAndThere() {
    for (Target target : List.of(Target.LOCAL, FAR)) {
      try (Workspace workspace = open(TestProjects.withStaleLibrary(temporary), target)) {
        assertThat(output(workspace, Job.silent())).containsExactly("1");
      }
    }
  }

  @Test
  void wordsStayTextAndInputsTravelOnce() {
    Path outside = TestProjects.write(temporary.resolve("else where/in 1.txt"), "outside\n");
    List<String> words = List.of("a b", "it's", "\"q\"", "$(touch pwned)", "`id`", "", "é;*");
    Project written =
        project(
            """
            char line[99];
            for (int i = 2; i < argc; i++) puts(argv[i]);
            fputs(fgets(line, 99, fopen(argv[1], "r")), stdout);
            fputs(fgets(line, 99, fopen("data/near.txt", "r")), stdout);
            fputs(fgets(line, 99, stdin), stdout);
            puts(getenv("WORD"));
            return !getenv("SSH_CONNECTION") || access(".hidden", F_OK) == 0;
            """,
            "[run]\nenv = { WORD = \"$HOME 'x'\" }\n");
    Path near = TestProjects.write(written.root().resolve("data/near.txt"), "near\n");
    TestProjects.write(written.root().resolve(".hidden"), "");
    Workload run = written.run();
    Project project =
        written.withRun(
            new Workload(
                Stream.concat(Stream.of(outside.toString()), words.stream()).toList(),
                outside,
                run.env(),
                run.directory(),
                run.timeout()));
    Path store = server.resolve("cache/hotloop/device/files");
    Supplier<List<Object>> kept =
        () ->
            FileTrees.list(store).stream()
                .map(file -> {
                  try {
                    return Files.getAttribute(file, "unix:ino");
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                })
                .toList();
    try (Workspace workspace = open(project, FAR)) {
      assertThat(output(workspace, Job.silent()))
          .isEqualTo(
              Stream.concat(words.stream(), Stream.of("outside", "near", "outside", "$HOME 'x'"))
                  .toList());
      TestProjects.write(near, "edited\n");
      assertThat(output(workspace, Job.silent())).contains("edited");
    }
    List<Object> before = kept.get();
    try (Workspace workspace = open(project, FAR)) {
      assertThat(output(workspace, Job.silent())).contains("edited");
    }
    assertThat(kept.get()).isEqualTo(before);
  }

  @Test
  void writtenFilesAreCheckedAndStayOffThisMachine() throws IOException {
    Project project =
        project(
            """
            fputs("log", fopen("trace.log", "w"));
            #ifdef __OPTIMIZE_SIZE__
            fputs("small\\n", fopen("out/result", "a"));
            #else
            fputs("fast\\n", fopen("out/result", "a"));
            #endif
            """,
            "[check]\nfiles = [\"out/result\"]\n");
    Files.createDirectory(project.root().resolve("out"));
    try (Workspace workspace = open(project, FAR)) {
      Comparison same = compare(workspace, Variant.ofPasses("O1", "O1"));
      assertThat(same.verdict()).isNotEqualTo(Verdict.WRONG);
      assertThat(same.checked()).isTrue();
      assertThat(same.notes())
          .anyMatch(note -> note.startsWith("Checked and timed on far"))
          .anyMatch(note -> note.startsWith("The program writes trace.log, which"));
      assertThat(compare(workspace, Variant.ofPasses("Os", "Os")).verdict())
          .isEqualTo(Verdict.WRONG);
    }
    assertThat(project.root().resolve("out")).isEmptyDirectory();
    assertThat(project.root().resolve("trace.log")).doesNotExist();
  }

  /** Its first run leaves its process id in a file and waits; a later one ends at once. */
  private Project waitingOnce(Path mark) {
    return project(
        "if (access(\"%1$s\", F_OK) != 0) { FILE *f = fopen(\"%1$s.new\", \"w\"); fprintf(f, \"%%d\", getpid()); fclose(f); rename(\"%1$s.new\", \"%1$s\"); pause(); }\nputs(\"done\");"
            .formatted(mark),
        "");
  }

  private static boolean isAlive(Path mark) {
    return ProcessHandle.of(Long.parseLong(SourceText.lines(mark).getFirst())).isPresent();
  }

  @Test
  void aRunIsRepeatedAfterTheServerIsKilled() throws Exception {
    Path mark = temporary.resolve("pid");
    try (Workspace workspace = open(waitingOnce(mark), FAR)) {
      var running = CompletableFuture.supplyAsync(() -> output(workspace, Job.silent()));
      await(() -> Files.exists(mark));
      assertThat(TestSshd.kill(server)).isTrue();
      assertThat(running.get(1, TimeUnit.MINUTES)).containsExactly("done");
      assertThat(isAlive(mark)).isFalse();
    }
  }

  @Test
  void cancellingEndsTheProgramThereAndLeavesNothing() throws Exception {
    Path mark = temporary.resolve("pid");
    try (Workspace workspace = open(waitingOnce(mark), FAR)) {
      Job job = Job.silent();
      var running = CompletableFuture.supplyAsync(() -> output(workspace, job));
      await(() -> Files.exists(mark));
      job.cancel();
      assertThatThrownBy(running::join).hasCauseInstanceOf(CancellationException.class);
      await(() -> !isAlive(mark));
      assertThat(output(workspace, Job.silent())).containsExactly("done");
    }
    await(() ->
        FileTrees.list(server.resolve("cache/hotloop/device")).stream()
            .noneMatch(entry -> entry.toString().contains("session-")));
  }

  @Test
  void anUnknownHostKeyIsRefused() {
    Toolchain toolchain = TestSshd.in(server);
    TestProjects.write(server.resolve("known_hosts"), "");
    assertThatThrownBy(() ->
            Workspaces.open(project("", ""), FAR, toolchain, new Services(List.of()), Job.silent()))
        .hasMessageContaining("Could not reach " + TestSshd.HOST)
        .hasMessageContaining("Host key verification failed");
  }

  @Test
  void aLargeFolderIsRefusedUnlessTheInputsAreListed() {
    Project project =
        project(
            "puts(access(\"many/7\", F_OK) + access(\"many/8\", F_OK) == -1 ? \"one\" : \"not one\");",
            "");
    IntStream.range(0, 2001)
        .forEach(i -> TestProjects.write(project.root().resolve("many/" + i), ""));
    try (Workspace workspace = open(project, FAR)) {
      assertThatThrownBy(() -> output(workspace, Job.silent())).hasMessageContaining("2,000 files");
    }
    try (Workspace workspace =
        open(project, new Target("far", FAR.access(), "", "", "", List.of("many/7")))) {
      assertThat(output(workspace, Job.silent())).containsExactly("one");
    }
  }

  @Test
  void anArmBuildIsCheckedUnderEmulationAndGetsNoTime() {
    Project project =
        project(
            "#if !defined(__aarch64__) || !defined(__ARM_FEATURE_DOTPROD)\n#error\n#elif defined(__OPTIMIZE_SIZE__)\nputs(\"small\");\n#endif\nputs(argv[0]);",
            "flags = [\"-O3\", \"-march=native\", \"-mavx2\"]\n");
    try (Workspace workspace =
        open(project, new Target("phone", null, "aarch64-linux-gnu", "cortex-a55"))) {
      Comparison same = compare(workspace, Variant.ofPasses("list", "function(sroa,instcombine)"));
      assertThat(same.verdict()).isEqualTo(Verdict.UNTIMED);
      assertThat(same.checked()).isTrue();
      assertThat(same.speedup()).isNull();
      assertThat(same.a()).isNull();
      assertThat(compare(workspace, Variant.ofPasses("Os", "Os")).verdict())
          .isEqualTo(Verdict.WRONG);
      assertThatThrownBy(() -> output(workspace, Job.silent()))
          .hasMessageContaining("Nothing can be timed on phone");

      assertThat(workspace.device().orElseThrow().helper(Agent.PROGRAM, Job.silent()))
          .isExecutable();
    }
  }

  @Test
  void theLoopsAndCallsOfAnArmBuildAreFound() {
    String cases =
        IntStream.range(0, 24)
            .mapToObj(i ->
                "case %d: sum = sum * %d + rand() / %d; putchar(%d); break;"
                    .formatted(i, i + 3, i + 2, i))
            .collect(Collectors.joining("\n"));
    Project project =
        project(
            "int sum = 0;\nfor (int i = 0; i < argc; i++)\nfor (char *at = argv[i]; *at; at++)\nswitch (*at) {\n"
                + cases
                + "}\nreturn sum;",
            "");
    try (Workspace workspace =
        open(project, new Target("phone", null, "aarch64-linux-gnu", "cortex-a55"))) {
      MachineFunction main =
          MachineReader.read(
                  build(workspace, Variant.BASELINE).executable(),
                  null,
                  project,
                  workspace.toolchain(),
                  Job.silent())
              .functions()
              .stream()
              .filter(function -> function.name().equals("main"))
              .findFirst()
              .orElseThrow();
      assertThat(
              main.blocks().stream()
                  .flatMap(block -> block.instructions().stream())
                  .map(MachineInstruction::text))
          .contains("bl rand@plt", "ret")
          .anyMatch(text -> text.startsWith("br x"))
          .anyMatch(text -> text.matches("ldr x\\d+, \\[x\\d+, :lo12:stdout@got]"))
          .noneMatch(text -> text.contains("//") || text.contains("<"));
      assertThat(main.blocks()).anyMatch(block -> block.successors().size() >= 24);
      assertThat(main.loops()).hasSize(2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          aarch64 | CPU implementer : 0x41;CPU part : 0xd08;CPU part : 0xd08 | cortex-a72
          aarch64 | CPU implementer : 0x41;CPU part : 0xd05;CPU part : 0xd0b | generic
          aarch64 | CPU implementer : 0x61;CPU part : 0xd08                  | generic
          x86_64  | flags : sse2 avx2                                        | x86-64
          x86_64  | flags : cx16 lahf_lm popcnt sse4_1 sse4_2 ssse3 avx      | x86-64-v2
          """)
  void aProcessorIsNeverTakenForMoreThanItIs(String architecture, String info, String cpu) {
    assertThat(DeviceFacts.cpu(architecture, info.replace(';', '\n'), "model : 1")).isEqualTo(cpu);
  }
}
