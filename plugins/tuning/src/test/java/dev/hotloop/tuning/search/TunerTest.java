package dev.hotloop.tuning.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.profile.Profiler;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.tuning.features.Features;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real searches of a few candidates. Only what timing cannot change is asserted. */
class TunerTest {
  /** Skips nearly all of its work if {@code known} is inlined, which O3 will not do by itself. */
  private static final String INLINING_PAYS =
      """
      #include <stdio.h>
      volatile int sink;
      #define TEN(x) x x x x x x x x x x
      int known(int value) { TEN(TEN(sink += 3;)) return __builtin_constant_p(value); }
      int main(int count, char **words) {
        int inlined = known(1);
        STATEMENT
        for (long i = 0; i < (inlined ? 1 : 30000000); i++) sink++;
        puts("done");
      }
      """;

  private static final Optimization INLINING = o3("-inline-threshold=9000");

  @TempDir Path folder;
  private Project project;
  private Services services = new Services(List.of());

  private static Optimization o3(String... options) {
    return new Optimization("default<O3>", List.of(options), List.of());
  }

  private void program(String statement) {
    project =
        TestProjects.single(folder, "main.c", INLINING_PAYS.replace("STATEMENT", statement), "-O3");
  }

  private <T> T in(Function<Workspace, T> work) {
    try (Workspace workspace = Workspaces.open(project, services)) {
      return work.apply(workspace);
    }
  }

  /** Tries just these lists, where there are any. */
  private TuneResult tune(
      Set<String> banned, TuningListener listener, Job job, Optimization... lists) {
    var steering = new Steering();
    Stream.of(lists).forEach(list -> steering.propose("main.c", list));
    var request =
        new TuneRequest(
            Duration.ofSeconds(10),
            true,
            false,
            null,
            banned,
            TuneRequest.Strategy.MODEL,
            1,
            true,
            1);
    return in(workspace -> Tuner.tune(workspace, request, steering, listener, job));
  }

  private TuneResult tune(Optimization... lists) {
    return tune(Set.of(), TuningListener.NONE, Job.silent(), lists);
  }

  private static TuningListener atTheFinish(Runnable action) {
    return new TuningListener() {
      @Override
      public void finishing() {
        action.run();
      }
    };
  }

  private void cancelledAfter(Optimization... lists) {
    Job job = Job.silent();
    assertThatThrownBy(() -> tune(Set.of(), atTheFinish(job::cancel), job, lists))
        .isInstanceOf(CancellationException.class);
  }

  private static List<Trial.Status> statuses(TuneResult result) {
    return result.trials().stream().map(Trial::status).toList();
  }

  @Test
  void aCancelledSearchGoesOnEvenIfItsArgumentNamesAnOutput() {
    program("FILE *log = fopen(words[1], \"w\"); fputs(\"log\", log); fclose(log);");
    project =
        new Project(
            "test",
            folder,
            folder,
            project.build(),
            project.run().withArgs(List.of("log.txt")),
            project.check(),
            List.of());
    cancelledAfter(INLINING);

    TuneResult result = tune();

    assertThat(result.notes()).contains("The search went on from 1 earlier candidates.");
    assertThat(result.trials().getFirst().optimization()).isEqualTo(INLINING);
    assertThat(result.outcome()).isEqualTo(TuneResult.Outcome.FASTER);
  }

  @Test
  void aBanLeavesOtherListsWithTheSameCodeInTheRunning() {
    program("");
    cancelledAfter(o3("-inline-threshold=9000", "-unroll-threshold=301"), INLINING);

    TuneResult result = tune(Set.of("unroll-threshold"), TuningListener.NONE, Job.silent());

    assertThat(result.outcome()).isEqualTo(TuneResult.Outcome.FASTER);
    assertThat(result.winners().getFirst().optimization().optOptions())
        .containsExactly("-inline-threshold=9000");
    assertThat(result.notes())
        .anyMatch(note -> note.contains("trial 1 uses something that is banned"));
  }

  @Test
  void aWrongCandidateIsNeverLearnedFrom() {
    // Right in its first run, so that its lesson has to be taken back.
    program(
        "if (inlined) { if (fopen(\"seen\", \"r\")) return 3; fclose(fopen(\"seen\", \"w\")); }");

    TuneResult result = tune(INLINING);

    assertThat(statuses(result)).containsExactly(Trial.Status.WRONG);
    assertThat(result.won()).isFalse();
    assertThat(lessons(result)).isEmpty();

    program("");
    assertThat(lessons(tune(INLINING))).hasSize(1);
  }

  @Test
  void aWinnerThatIsWrongOnceWhileItIsShrunkIsLeftOut() {
    program("if (inlined && !remove(\"trap\")) return 3;");
    TuningListener trap = atTheFinish(() -> TestProjects.write(folder.resolve("trap"), ""));
    TuneResult result = tune(Set.of(), trap, Job.silent(), INLINING);
    assertThat(statuses(result)).containsExactly(Trial.Status.WRONG);
    assertThat(result.won()).isFalse();
  }

  private List<Guide.Lesson> lessons(TuneResult result) {
    String name = "tuning/lessons/" + result.platform() + "/" + Features.VERSION;
    return in(workspace -> workspace.store().journal(name, Guide.Lesson.class).latest(10));
  }

  @Test
  void anEditDuringTheSearchIsNotBlamedOnItsTrials() {
    program("");
    for (String edit : List.of("half typed", "if (inlined) return 3;")) {
      assertThatThrownBy(
              () -> tune(Set.of(), atTheFinish(() -> program(edit)), Job.silent(), INLINING))
          .isInstanceOf(HotloopException.class);
      program("");
    }

    TuneResult result = tune(Set.of(), atTheFinish(() -> program("sink++;")), Job.silent());

    assertThat(statuses(result).getFirst()).isEqualTo(Trial.Status.MEASURED);
    assertThat(result.notes()).anyMatch(note -> note.contains("changed during the search"));
    assertThat(in(workspace -> Winners.build(workspace, result, Job.silent())).executable())
        .exists();
    program("");
    assertThatThrownBy(() -> in(workspace -> Winners.build(workspace, result, Job.silent())))
        .hasMessageContaining("changed since this search");
  }

  @Test
  void aListThatBeatsOnlyClangIsNoWinForAGccProject() {
    program(
        "\n#ifndef __clang__\ninlined = 1;\n#else\nfor (int i = 0; i < 20000000; i++) sink++;\n#endif\nif (!inlined) for (int i = 0; i < 70000000; i++) sink++;");
    TestProjects.write(
        folder.resolve("compile_commands.json"),
        "[{\"directory\": \"%s\", \"file\": \"main.c\", \"command\": \"gcc -O3 -c main.c\"}]"
            .formatted(folder));
    project = ProjectLoader.open(folder.resolve("compile_commands.json"));

    TuneResult result = tune(INLINING);

    assertThat(result.ownCompiler()).isNotNull();
    assertThat(result.outcome()).isEqualTo(TuneResult.Outcome.SLOWER);
    assertThat(result.speedup()).isLessThan(1);
    assertThat(result.won()).isFalse();
    assertThat(in(workspace -> Winners.last(workspace, Job.silent())).isPresent()).isFalse();
  }

  @Test
  void onlyTheHotFilesAreTunedEvenWhereTheirStaticsHaveOneName() {
    String work =
        "static __attribute__((noinline)) int work(int n) { return n * %d; }\nint %s(int n) { return work(n); }\n";
    project =
        TestProjects.of(
            folder,
            List.of(
                TestProjects.write(
                    folder.resolve("main.c"),
                    "int a(int), b(int), c(int);\nint main(int n, char **v) { return a(n) + b(n) + c(n); }"),
                TestProjects.write(folder.resolve("a/util.c"), work.formatted(3, "a")),
                TestProjects.write(folder.resolve("b/util.c"), work.formatted(5, "b")),
                TestProjects.write(folder.resolve("c/util.c"), work.formatted(7, "c"))),
            "-O3");
    Profiler profiler =
        (workspace, variant, job) ->
            profileOfWork(workspace.builder().build(variant, job), 0.02, 0.3, 0.6);
    services = new Services(List.of(profiler));

    TuneResult result = tune();

    assertThat(result.files())
        .containsExactly(new HotFile("c/util.c", 0.6), new HotFile("b/util.c", 0.3));
    assertThat(result.trials()).extracting(Trial::file).containsExactly("c/util.c");
    assertThat(result.notes()).anyMatch(note -> note.contains("before it reached b/util.c"));
  }

  /** The shares are of the three functions named work, in the order of their linking. */
  private Profile profileOfWork(Build build, double... shares) {
    Command symbols =
        TestProjects.TOOLCHAIN.command(Tool.OBJDUMP, "--syms", build.executable().toString());
    List<Long> addresses =
        Processes.run(symbols, Job.silent())
            .stdout()
            .lines()
            .filter(line -> line.endsWith(" work"))
            .map(line -> Long.parseLong(line.substring(0, line.indexOf(' ')), 16))
            .sorted()
            .toList();
    var functions = new ArrayList<Profile.FunctionCost>();
    for (int at = 0; at < shares.length; at++) {
      var cost = new Cost(100, 1e8, shares[at], null);
      var location =
          new SourceLocation(folder.resolve("abc".charAt(at) + "/util.c").toString(), 1, 1);
      functions.add(
          new Profile.FunctionCost("program", "work", addresses.get(at), location, cost, cost, ""));
    }
    return new Profile(
        build.key(),
        Provenance.ESTIMATED,
        1e9,
        new Cost(300, 3e8, 1, null),
        List.of(),
        List.of(),
        functions,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }
}
