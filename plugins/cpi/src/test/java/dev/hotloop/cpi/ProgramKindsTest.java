package dev.hotloop.cpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.core.project.OutputCheck;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.project.Workload;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.cpi.report.Labels;
import dev.hotloop.cpi.sample.SamplingPlan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that are linked, started or ended in less usual ways. */
class ProgramKindsTest {
  /** A loop on line 1, long enough to be sampled on any machine. */
  private static final String SPIN =
      "__attribute__((noinline)) void spin(void) { for (volatile int i = 0; i < 30000000; i++); }\n";

  private static final String MAIN = "int main(void) { spin(); return 0; }\n";
  private static final long TRIPS = 30_000_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"-no-pie -fuse-ld=bfd", "-pie -fuse-ld=bfd", "-pie -fuse-ld=lld"})
  void findsTheLoopHoweverItIsLinked(String link) {
    Profile.LoopCost loop =
        Programs.loopAt(Programs.profile(prebuilt(link + " -g -Wl,--emit-relocs")), 1);
    assertThat(loop.iterations()).isEqualTo(TRIPS);
    assertThat(loop.cost().cpi()).isPositive();
  }

  @Test
  void aLoopInlinedIntoAStaticInitialiserKeepsItsLine() {
    Profile profile =
        Programs.profile(
            TestProjects.single(
                folder,
                "main.cpp",
                """
                struct Table {
                  Table() {
                    for (volatile int i = 0; i < 1000; i = i + 1);
                  }
                } table;
                int main() {}
                """,
                "-O2"));

    assertThat(Programs.loopAt(profile, 3).iterations()).isEqualTo(1000);
  }

  @Test
  void aProjectThatNamesGccIsToldWhoseCodeItSees() {
    TestProjects.write(folder.resolve("main.c"), SPIN + MAIN);
    TestProjects.write(
        folder.resolve("hotloop.toml"), "[build]\nsources = ['main.c']\ncompiler = 'gcc'\n");

    assertThat(Programs.profile(ProjectLoader.open(folder)).notes())
        .anyMatch(note -> note.startsWith("The project names gcc, but this is the code of clang"));
  }

  @Test
  void withoutRelocationsCallgrindCounts() {
    assertThat(Programs.loopAt(Programs.profile(prebuilt("-g")), 1).iterations()).isEqualTo(TRIPS);
  }

  @Test
  void aStrippedProgramHasRowsByOffset() {
    Profile profile = Programs.profile(prebuilt("-s"));
    assertThat(profile.functions())
        .anyMatch(row -> row.name().matches("app\\+0x\\p{XDigit}+") && row.cost().samples() > 0);
    assertThat(profile.functions().stream().mapToLong(row -> row.cost().samples()).sum())
        .isEqualTo(profile.total().samples());
  }

  @Test
  void strippedCodeIsNotShownUnderItsNeighboursName() {
    TestProjects.write(
        folder.resolve("main.c"),
        "int neighbour(void) { return 0; }\n__attribute__((visibility(\"hidden\"))) "
            + SPIN
            + MAIN);
    Programs.clang(folder, "-O1", "main.c", "-o", "app", "-s", "-rdynamic");
    Profile profile = Programs.profile(ProjectLoader.prebuilt(List.of("./app"), folder));

    assertThat(profile.loops().getFirst().function()).matches("app\\+0x\\p{XDigit}+");
    assertThat(profile.loops().getFirst().iterations()).isEqualTo(TRIPS);
    assertThat(profile.functions()).noneMatch(row -> row.name().equals("neighbour"));
  }

  @Test
  void saysWhenTheTwoRunsTookDifferentPaths(@TempDir Path elsewhere) {
    Profile profile =
        Programs.profile(
            folder,
            SPIN
                + """
                #include <sys/stat.h>
                int main(void) { if (mkdir("%s/first", 0700) == 0) spin(); }
                """
                    .formatted(elsewhere));

    assertThat(profile.notes())
        .anyMatch(note -> note.contains("different paths") && note.contains("in spin"));
    assertThat(Programs.loopAt(profile, 1))
        .returns(null, Profile.LoopCost::iterations)
        .matches(loop -> loop.cost().cycles() > 0 && loop.cost().cpi() == null);
  }

  @Test
  void looksBehindAWrapperScript() {
    prebuilt("-g");
    Path script = Programs.script(folder.resolve("start"), "./app\necho done\n");
    Profile profile = Programs.profile(ProjectLoader.prebuilt(List.of(script.toString()), folder));
    assertThat(Programs.loopAt(profile, 1).iterations()).isEqualTo(TRIPS);
  }

  @Test
  void countsInSharedLibrariesAndTellsStaticsApart() {
    String helper =
        "__attribute__((noinline)) static void helper(void) { for (volatile int i = 0; i < %d; i++); }\n";
    List<SourceUnit> library =
        units(Map.of("lib.c", SPIN + "int twice(int x) { return 2 * x; }\n"), "-fPIC");
    List<SourceUnit> program =
        units(
            Map.of(
                "a.c", helper.formatted(11) + "void a(void) { helper(); }\n",
                "main.c",
                    helper.formatted(22)
                        + "void a(void), spin(void); int twice(int);\n"
                        + "int main(void) { a(); helper(); spin(); return twice(twice(twice(0))); }\n"));
    var plan =
        new BuildPlan.Compiled(
            List.of(
                new Artifact(
                    "libspin.so", Artifact.Kind.SHARED_LIBRARY, library, folder, List.of()),
                new Artifact(
                    "app",
                    Artifact.Kind.EXECUTABLE,
                    program,
                    folder,
                    List.of(new Artifact.LinkArtifact("libspin.so")))));
    // The user's own copy, which no run may load.
    TestProjects.write(folder.resolve("stale/libspin.so"), "not a library");
    var run =
        new Workload(
            List.of(), null, Map.of("LD_LIBRARY_PATH", "stale"), folder, Workload.DEFAULT_TIMEOUT);
    Profile profile =
        Programs.profile(
            new Project("test", folder, folder, plan, run, OutputCheck.EXACT, List.of()));
    assertThat(profile.loops())
        .extracting(loop -> loop.module() + " " + Labels.place(loop) + " " + loop.iterations())
        .containsExactlyInAnyOrder(
            "libspin.so lib.c:1 " + TRIPS, "app a.c:1 11", "app main.c:1 22");
    assertThat(Programs.function(profile, "spin").cost().cpi()).isPositive();
    assertThat(profile.instructions())
        .filteredOn(row -> row.function().equals("twice"))
        .isNotEmpty()
        .allMatch(row -> row.cost().instructions() == 3);
  }

  @Test
  void countsForkedChildrenThatAreWaitedFor() {
    Profile profile =
        Programs.profile(
            folder,
            SPIN
                + """
                #include <sys/wait.h>
                #include <unistd.h>
                int main(void) { spin(); if (fork() == 0) { spin(); _exit(0); } wait(0); return 0; }
                """);
    assertThat(Programs.loopAt(profile, 1))
        .returns(2 * TRIPS, Profile.LoopCost::iterations)
        .returns(2L, Profile.LoopCost::invocations);
  }

  @Test
  void aParentThatLeavesAbruptlyAfterItsChildIsCounted() {
    Profile profile =
        Programs.profile(
            folder,
            SPIN
                + """
                #include <sys/wait.h>
                #include <unistd.h>
                int main(void) { spin(); if (fork() == 0) return 0; wait(0); spin(); _exit(0); }
                """);
    assertThat(Programs.loopAt(profile, 1).iterations()).isEqualTo(2 * TRIPS);
  }

  @Test
  void anAbruptExitLosesNoCounts() {
    Profile profile =
        Programs.profile(
            folder, SPIN + "#include <unistd.h>\nint main(void) { spin(); _exit(0); }");
    assertThat(Programs.loopAt(profile, 1).iterations()).isEqualTo(TRIPS);
  }

  @Test
  void libraryTimeKeepsItsShare() {
    Profile profile =
        Programs.profile(
            folder,
            """
            #include <stdio.h>
            int main(void) { char text[64]; for (int i = 0; i < 200000; i++) snprintf(text, 64, "%f", i * 0.1); }
            """);
    assertThat(profile.functions())
        .filteredOn(row -> row.module().startsWith("libc."))
        .isNotEmpty()
        .allMatch(row ->
            row.inclusive().share() > 0
                && row.cost().cpi() == null
                && row.cost().instructions() == null);
    assertThat(profile.total().instructions()).isNull();
  }

  @Test
  void saysWhenTheCountedRunPrintsSomethingElse() {
    Profile profile =
        Programs.profile(
            folder,
            "#include <stdio.h>\n#include <unistd.h>\nint main(void) { printf(\"%d\\n\", getpid()); }");
    assertThat(profile.notes())
        .anyMatch(note -> note.contains("differs") && note.contains("standard output, line 1"));
  }

  @Test
  void aShortProgramIsRepeatedAndCountedOnce() {
    Project project =
        TestProjects.single(folder, "main.c", SPIN.replace("30000000", "1000") + MAIN, "-O1", "-w");
    try (Workspace workspace = Programs.open(project)) {
      var plan = new SamplingPlan(1_000_000, 3, Duration.ofHours(1));
      Profile profile = new CpiProfiler(plan).profile(workspace, Variant.BASELINE, Job.silent());
      assertThat(profile.notes()).anyMatch(note -> note.contains("3 runs"));
      assertThat(Programs.loopAt(profile, 1).iterations()).isEqualTo(1000);
    }
  }

  private Project prebuilt(String flags) {
    TestProjects.write(folder.resolve("main.c"), SPIN + MAIN);
    Programs.clang(folder, ("-O1 -w main.c -o app " + flags).split(" ", -1));
    return ProjectLoader.prebuilt(List.of("./app"), folder);
  }

  private List<SourceUnit> units(Map<String, String> sources, String... more) {
    List<String> flags = Stream.concat(Stream.of("-O1", "-w"), Stream.of(more)).toList();
    return sources.entrySet().stream()
        .map(file ->
            new SourceUnit(
                TestProjects.write(folder.resolve(file.getKey()), file.getValue()),
                SourceUnit.Language.C,
                folder,
                "",
                flags))
        .toList();
  }
}
