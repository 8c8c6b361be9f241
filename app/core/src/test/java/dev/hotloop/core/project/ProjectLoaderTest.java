package dev.hotloop.core.project;

import static dev.hotloop.core.testing.TestProjects.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.io.FileTrees;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectLoaderTest {
  static final String MAIN = "int main(void) { return 0; }\n";

  @TempDir Path temporary;

  private Path folder() {
    return temporary.resolve("my proj é");
  }

  private Path file(String name, String text) {
    return write(folder().resolve(name), text);
  }

  static List<String> sources(Project project) {
    return project.build().units().stream()
        .map(unit -> project.displayName(unit.source().toString()))
        .toList();
  }

  @Test
  void oneFileGetsTheDefaults() {
    Path source = file("sum[1].cpp", MAIN);
    Project project = ProjectLoader.open(source);
    var unit =
        new SourceUnit(
            source, SourceUnit.Language.CXX, folder(), "", List.of("-O3", "-march=native", "-g"));
    assertThat(project.build())
        .isEqualTo(
            new BuildPlan.Compiled(
                List.of(
                    new Artifact(
                        "sum[1]",
                        Artifact.Kind.EXECUTABLE,
                        List.of(unit),
                        folder(),
                        List.of(new Artifact.LinkArgument("-lm"))))));
    assertThat(project.run()).isEqualTo(Workload.plain(folder()));
    assertThat(ProjectLoader.open(project.origin())).isEqualTo(project);
    assertThat(FileTrees.list(folder())).containsExactly(source);
  }

  @Test
  void aProjectFileMayBeNamedInCapitals() {
    Path source = file("main.c", MAIN);
    Project project = ProjectLoader.open(file("FAST.TOML", "[build]\nsources = ['main.c']\n"));
    assertThat(project.build().units()).extracting(SourceUnit::source).containsExactly(source);
    assertThat(project.scope()).isEmpty();
  }

  @Test
  void readsEveryKeyOfAFileSavedOnWindows() {
    List.of("main.c", "src/util.c", "src/deep/util.c", "src/util.h", "src/.old/x.c", "data/in.txt")
        .forEach(name -> file(name, ""));
    file(
        "hotloop.toml",
        (char) 0xFEFF
            + """
            [build]
            sources = ["main.c", "src/**/*", "./main.c"]
            flags = ["-O2", '-DNAME="a b"']
            link = []
            [run]
            args = ["1200", ""]
            stdin = "data/in.txt"
            env = { "A.B" = "1" }
            directory = "data"
            timeout = "1.5m"
            [check]
            files = ["data/out.bin"]
            ignore = ['^elapsed ']
            tolerance = 1e-9
            [[launch]]
            kernel = "scale"
            grid = [4]
            block = [8, 8]
            args = [{ buffer = "f32", count = 256, fill = "random" }, { i32 = 200 }, { f32 = 2 }]
            [targets.pi]
            ssh = "pi.local"
            cpu = "cortex-a72"
            [targets.cluster]
            slurm = { partition = "compute" }
            """
                .replace("\n", "\r\n"));
    Project project = ProjectLoader.open(folder());
    assertThat(sources(project)).containsExactly("main.c", "src/deep/util.c", "src/util.c");
    assertThat(project.build().units().getFirst().flags()).containsExactly("-O2", "-DNAME=\"a b\"");
    Path data = folder().resolve("data");
    assertThat(project.run())
        .isEqualTo(
            new Workload(
                List.of("1200", ""),
                data.resolve("in.txt"),
                Map.of("A.B", "1"),
                data,
                Duration.ofSeconds(90)));
    assertThat(project.check())
        .isEqualTo(new OutputCheck(List.of(data.resolve("out.bin")), List.of("^elapsed "), 1e-9));
    assertThat(project.launches())
        .containsExactly(
            new KernelLaunch(
                "scale",
                List.of(4),
                List.of(8, 8),
                List.of(
                    new KernelLaunch.FilledBuffer(
                        KernelLaunch.Type.F32, 256, KernelLaunch.Fill.RANDOM),
                    new KernelLaunch.IntegerScalar(KernelLaunch.Type.I32, 200),
                    new KernelLaunch.FloatingScalar(KernelLaunch.Type.F32, 2))));
    assertThat(project.targets())
        .containsExactly(
            new Target("pi", new Target.Ssh("pi.local"), "", "cortex-a72"),
            new Target("cluster", new Target.Slurm("compute"), "", ""));
    assertThat(ProjectLoader.open(project.origin())).isEqualTo(project);
  }

  @Test
  void aFolderIsOneProgramThoughItMentionsMainElsewhere() {
    file(
        "main.c",
        "#include \"table.c\"\nint\nmain(argc, argv)\nint argc; char **argv;\n{ return 0; }");
    file("table.c", "int table[4];");
    file("main.ll", "");
    file("include/a.h", "");
    file(
        "lib/a.c",
        "/* int main() { */ const char *s = \"int main() {\"; int main(void);\nint f() { return 1; }");
    file("lib/b.c", "#ifdef SELF_TEST\n" + MAIN + "#endif\n");
    file("build/CMakeFiles/id.c", MAIN);
    Project project = ProjectLoader.open(folder());
    assertThat(sources(project)).containsExactly("lib/a.c", "lib/b.c", "main.c");
    assertThat(project.build().units().getFirst().flags()).contains("-Iinclude");
  }

  @Test
  void aFolderOfProgramsOffersTheChoice() {
    file("a.c", MAIN);
    file("b.cpp", "auto main(int, char **) -> int {}");
    assertThatThrownBy(() -> ProjectLoader.open(folder()))
        .hasMessageContaining("2 files")
        .satisfies(failure ->
            assertThat(SettingProblem.behind(failure).orElseThrow().choices())
                .containsExactly("a.c", "b.cpp"));
  }

  @Test
  void saysWhyAPathCannotBeOpened() {
    Path notes = file("notes.txt", "");
    assertThatThrownBy(() -> ProjectLoader.open(folder()))
        .hasMessageContaining("holds no source file");
    assertThatThrownBy(() -> ProjectLoader.open(notes))
        .hasMessageContaining("not something that Hotloop can open");
    assertThatThrownBy(() -> ProjectLoader.open(folder().resolve("note.txt")))
        .hasMessageContaining("does not exist")
        .hasMessageContaining("notes.txt?");
  }

  @Test
  void findsAPrebuiltProgramOnPath() {
    Project project = ProjectLoader.prebuilt(List.of("echo", "a b"), temporary);
    assertThat(((BuildPlan.Prebuilt) project.build()).binary()).isExecutable().hasFileName("echo");
    assertThat(project.run().args()).containsExactly("a b");
    assertThat(project.root()).isEqualTo(temporary);
    assertThat(ProjectLoader.open(project.origin()).build()).isEqualTo(project.build());
    assertThatThrownBy(() -> ProjectLoader.prebuilt(List.of("no-such-program"), temporary))
        .hasMessageContaining("neither on PATH");
  }
}
