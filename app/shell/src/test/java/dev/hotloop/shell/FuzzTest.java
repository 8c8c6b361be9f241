package dev.hotloop.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.Installation;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.patch.Patch;
import dev.hotloop.core.code.machine.ElfFile;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.machine.MachineFile;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.database.CompileDatabase;
import dev.hotloop.core.testing.Fuzz;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.ShellWords;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.tuning.passes.PassListException;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.recipe.RecipeReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The parsers of what users write or name. Those of the output of tools are fuzzed in their own
 * modules.
 */
class FuzzTest {
  @TempDir static Path folder;

  @SuppressWarnings("ArrayRecordComponent")
  record Subject(String file, byte[] sound, Fuzz.Parser parser) {
    Subject(String file, String sound, Fuzz.Parser parser) {
      this(file, sound.getBytes(UTF_8), parser);
    }

    @Override
    public String toString() {
      return file;
    }
  }

  static Stream<Subject> subjects() throws IOException {
    Toolchain toolchain = TestProjects.TOOLCHAIN;
    Project project =
        ProjectLoader.open(
            TestProjects.write(
                folder.resolve("main.c"),
                "int main(int n, char **v) { while (v[n]) n += *v[n]; return n; }\n"));
    var builder = new CachedBuilder(project, toolchain);
    Build build = builder.build(Variant.BASELINE, Job.silent());
    Path models = Installation.home().resolve("sample-projects/parallel-models");
    Files.copy(models.resolve("shared-memory.pam"), folder.resolve("shared-memory.pam"));
    List<String> before = List.of("a", "b", "c", "d");
    return Stream.of(
        new Subject(
            "hotloop.toml",
            """
            [build]
            sources = ["*.c"]
            flags = ["-O3", "-Iinclude"]
            [run]
            args = ["1"]
            env = { A = "b" }
            timeout = "5s"
            directory = "."
            [check]
            files = ["out"]
            ignore = ['^x']
            tolerance = 1e-9
            [[launch]]
            kernel = "k"
            grid = [4]
            block = [64]
            args = [{ buffer = "f32", count = 256, fill = "random" }, { i32 = 200 }]
            [targets.c]
            slurm = { partition = "p", nodes = 2, options = ["--account=x"] }
            """,
            ProjectLoader::open),
        new Subject(
            "compile_commands.json",
            "[{\"directory\": \"%s\", \"file\": \"main.c\", \"command\": \"cc -O2 -D'A=b c' -c main.c -o main.o\"}, {\"directory\": \".\", \"file\": \"x.c\", \"arguments\": [\"cc\", \"-c\", \"x.c\"]}]"
                .formatted(folder),
            CompileDatabase::read),
        new Subject(
            "change.patch",
            Patch.between("main.c", before, List.of("a", "x", "y", "d")),
            file -> Patch.parse(text(file)).files().forEach(part -> part.applyTo(before))),
        new Subject(
            "words",
            "cd 'a b' && cc \"-DX=\\\"y\\\"\" z\\ w.c; true",
            file -> {
              ShellWords.commands(text(file));
              ShellWords.splitResponseFile(text(file));
            }),
        new Subject(
            "passes",
            "default<O2>,function<eager-inv>(loop-mssa(licm<allowspeculation>),simplifycfg<bonus-inst-threshold=1;keep-loops>) # why",
            file -> {
              try {
                PassLists.editable(text(file));
              } catch (PassListException refusal) {
                assertThat(refusal).hasMessageMatching("(?s).+");
              }
            }),
        new Subject(
            "recipe.toml",
            """
            version = 1
            passes = "O2"
            opt-options = ["-inline-threshold=500", "-unroll-count=4"]
            [files."main.c"]
            passes = "O3"
            codegen-options = ["-align-loops=32"]
            """,
            file -> RecipeReader.read(file, project, new PassLists(toolchain), Job.silent())),
        new Subject(
            "machine.toml",
            "cycle-ns = 0.3\n[[cache]]\nbytes = 32768\nways = 8\nline = 64\nmiss-ns = 1.0\njump-ns = 2.0\n",
            MachineFile::read),
        new Subject(
            "lu.pam",
            Files.readAllBytes(models.resolve("lu.pam")),
            file -> ModelFiles.read(file, null)),
        new Subject(
            "program",
            Files.readAllBytes(build.executable()),
            file -> ElfFile.read(file).symbols()));
  }

  private static String text(Path file) {
    return String.join("\n", SourceText.lines(file));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void isReadOrRefused(Subject subject) throws IOException {
    Fuzz.edit(Files.write(folder.resolve(subject.file()), subject.sound()), subject.parser());
  }
}
