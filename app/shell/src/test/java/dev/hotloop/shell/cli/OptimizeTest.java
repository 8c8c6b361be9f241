package dev.hotloop.shell.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.patch.Patch;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.RemedyProvider;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.tuning.export.WrapperExporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.stage.Stage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Optimize with remedies whose worth is known. The program sleeps for as long as it is built to.
 */
class OptimizeTest {
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <unistd.h>
      // caf\u00e9
      int main(void) {
        int naps = 4;
      #ifdef __OPTIMIZE_SIZE__
        naps /= 2;
      #endif
        for (int i = 0; i < naps; i++) usleep(10000);
        puts("done");
      }
      """;

  private static final String EARLIER_EXPORT =
      "# Exported by Hotloop; the next export replaces this file.\n";

  private record Fixed(String name, Stage stage, Variant variant) implements RemedyProvider {
    @Override
    public Remedy propose(Workspace workspace, Request request, Job job) {
      if (name.equals("Broken")) {
        throw HotloopException.badInput("It cannot work here.", "");
      }
      return new Remedy(variant, "1 idea", List.of("a change"), List.of(name + " is a guess."));
    }
  }

  private record Offering(String id, String name, int apiLevel, List<Object> services)
      implements Plugin {}

  @TempDir Path folder;

  @BeforeEach
  void writeProgram() throws IOException {
    Files.writeString(folder.resolve("main.c"), PROGRAM, ISO_8859_1);
  }

  private static Fixed patch(String name, String old, String text) {
    return new Fixed(
        name,
        RemedyProvider.Stage.SOURCE,
        new Variant(
            name,
            Recipe.BASELINE,
            Patch.between(
                "main.c", PROGRAM.lines().toList(), PROGRAM.replace(old, text).lines().toList())));
  }

  private CliRun optimize(RemedyProvider... providers) {
    List<Object> services =
        Stream.concat(Stream.of(new WrapperExporter()), Stream.of(providers))
            .map(Object.class::cast)
            .toList();
    return CliRun.with(
            new Plugins(List.of(new Offering("test", "Test", 1, services)), List.of()),
            "optimize",
            folder,
            "--budget",
            "30s",
            "--export",
            folder.resolve("out"),
            "--json")
        .expecting(0);
  }

  @Test
  void winnersAreCombinedAndTheirFilesBuildByHand() {
    CliRun run =
        optimize(
            new Fixed("Sizing", RemedyProvider.Stage.COMPILER, Variant.ofPasses("Os", "Os")),
            patch("Halving", "naps = 4", "naps = 2"));
    JsonNode result = run.json();

    assertThat(run.err()).containsPattern("Halving leads \\([0-9.]+×\\) · Sizing after halving");
    assertThat(result.get("notes").toString()).containsOnlyOnce("Sizing is a guess.");
    assertThat(result.get("verdict").asString()).isEqualTo("faster");
    assertThat(result.get("steps").findValuesAsString("name"))
        .containsExactly("Halving", "Sizing after halving");
    assertThat(result.at("/steps/0/factor").asDouble() * result.at("/steps/1/factor").asDouble())
        .isCloseTo(result.get("speedup").asDouble(), within(1e-9));
    assertThat(result.at("/tried/2/outcome").asString())
        .startsWith("No faster than sizing after halving");
    assertThat(folder.resolve("main.c")).content(ISO_8859_1).isEqualTo(PROGRAM);

    ProcessResult byHand =
        Processes.run(
            Command.of(
                    List.of(
                        "sh",
                        "-c",
                        "patch -F0 -p1 < out/optimized.patch && out/hotloop-cc -O3 -march=native -c main.c"))
                .in(folder),
            Job.silent());
    assertThat(byHand.succeeded()).as(byHand.evidence()).isTrue();
    assertThat(byHand.stderr()).isEmpty();
    assertThat(folder.resolve("main.c")).content(ISO_8859_1).contains("naps = 2");
    assertThat(CliRun.of("results", folder, "--show", "latest").expecting(0).out())
        .contains(
            "faster than your build",
            "Where the gain comes from",
            "+  int naps = 2;",
            "passes = \"Os\"");
  }

  @Test
  void aLeaderThatGoesWrongLaterIsDropped() {
    Fixed flaky = patch("Flaky", "naps = 4;", "naps = 1; if (!access(\"late\", F_OK)) return 1;");
    RemedyProvider later =
        new RemedyProvider() {
          @Override
          public String name() {
            return "Sound";
          }

          @Override
          public Stage stage() {
            return Stage.SOURCE;
          }

          @Override
          public Remedy propose(Workspace workspace, Request request, Job job) {
            TestProjects.write(folder.resolve("late"), "");
            return patch("Sound", "naps = 4", "naps = 2").propose(workspace, request, job);
          }
        };
    Path stale = TestProjects.write(folder.resolve("out/hotloop-cc"), EARLIER_EXPORT);
    JsonNode result = optimize(flaky, later).json();
    assertThat(stale).doesNotExist();
    assertThat(result.get("steps").findValuesAsString("name")).containsExactly("Sound");
    assertThat(result.get("notes").toString()).contains("Flaky led, and was rejected");
  }

  @Test
  void aRecipeMustBeatGccAndSaysWhereItsOutputIsClangs() {
    TestProjects.write(
        folder.resolve("main.c"), PROGRAM.replace("puts(\"done\")", "puts(__VERSION__)"));
    TestProjects.write(
        folder.resolve("hotloop.toml"), "[build]\nsources = ['main.c']\ncompiler = 'gcc'\n");
    JsonNode result =
        optimize(new Fixed("Sizing", RemedyProvider.Stage.COMPILER, Variant.ofPasses("Os", "Os")))
            .json();
    assertThat(result.get("verdict").asString()).isEqualTo("faster");
    assertThat(result.get("compiler").asString()).contains("gcc");
    assertThat(result.get("outputOfClang").asBoolean()).isTrue();
    TestProjects.write(folder.resolve("main.c"), PROGRAM);
    assertThat(CliRun.of("results", folder, "--show", "latest").out())
        .contains("which differs from yours. The sources have changed since.");
    assertThat(
            CliRun.of("results", folder, "--export", "latest", folder.resolve("again"))
                .expecting(2)
                .err())
        .contains("about other code");
  }

  @Test
  void noGainIsAnAnswerWithWhatWasTried() {
    TestProjects.write(folder.resolve("out/hotloop-cc"), EARLIER_EXPORT);
    JsonNode result =
        optimize(
                patch("Cheating", "usleep(10000)", "return 0"),
                patch("Slowing", "naps = 4", "naps = 6"),
                new Fixed("Broken", RemedyProvider.Stage.SOURCE, null),
                new Fixed("Idle", RemedyProvider.Stage.COMPILER, null))
            .json();

    assertThat(result.get("verdict").asString()).isEqualTo("no-difference");
    assertThat(result.get("patch").asString()).isEmpty();
    assertThat(result.get("tried").findValuesAsString("outcome"))
        .zipSatisfy(
            List.of(
                "Rejected for other output",
                "No faster than your build",
                "Failed: It cannot work here.",
                "No gain."),
            (outcome, start) -> assertThat(outcome).startsWith(start));
    assertThat(result.get("exported").isNull()).isTrue();
    assertThat(FileTrees.list(folder.resolve("out")))
        .containsExactly(folder.resolve("out/hotloop-cc"));
  }

  @Test
  void theRealRemediesWorkOnThePickedLoopAlone() {
    String nest =
        "  for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) for (int k = 0; k < N; k++) X[i][j] += a[i][k] * b[k][j];\n";
    TestProjects.write(
        folder.resolve("main.c"),
        "#include <stdio.h>\nenum { N = 256 };\nstatic double a[N][N], b[N][N], c[N][N], d[N][N];\nint main(void) {\n"
            + "  for (int i = 0; i < N * N; i++) a[i / N][i % N] = b[i % N][i / N] = i % 7;\n"
            + nest.replace("X", "c")
            + "  puts(\"\");\n"
            + nest.replace("X", "d")
            + "  printf(\"%a\\n\", c[7][9] + d[N - 1][N - 2]);\n}\n");
    assertThat(CliRun.of("optimize", folder, "--loop", "main.c:2").expecting(2).err())
        .contains("No loop that runs");

    JsonNode result =
        CliRun.of("optimize", folder, "--loop", "main.c:8", "--budget", "12s", "--json")
            .expecting(0)
            .json();
    assertThat(result.get("verdict").asString()).isEqualTo("faster");
    assertThat(result.get("patch").asString()).doesNotContain("-" + nest.replace("X", "c"));
    assertThat(result.at("/costs/0/after/cpi").asDouble()).isPositive();
    assertThat(result.get("tried").findValuesAsString("name"))
        .startsWith("Tiling")
        .endsWith("Tuning");
  }
}
