package dev.hotloop.tuning.space;

import static dev.hotloop.core.testing.TestProjects.TOOLCHAIN;
import static dev.hotloop.tuning.space.SearchSpaceTest.SPACE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.recipe.RecipeReader;
import dev.hotloop.tuning.recipe.RecipeWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes candidates through the real tools. */
class BuiltCandidatesTest {
  private static final String SUMS =
      """
      #include <stdio.h>
      enum { N = 100 };
      double a[N][N], b[N][N], c[N][N];
      float x[1000];
      volatile int size = 1000;
      __attribute__((noinline)) void product(void) {
        for (int i = 0; i < N; i++)
          for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
              c[i][j] += a[i][k] * b[k][j];
      }
      int main(void) {
        int n = size;
        for (int i = 0; i < n; i++) x[i] = 1.0f / (i + 3);
        for (int i = 0; i < N * N; i++) {
          a[i / N][i % N] = x[i % n] / 3.0;
          b[i / N][i % N] = x[i * 7 % n] / 7.0;
        }
        product();
        float sum = 0, dot = 0;
        for (int i = 0; i < n; i++) sum += x[i];
        for (int i = 0; i < n; i++) dot += x[i] * x[n - 1 - i];
        double byColumns = 0;
        for (int j = 0; j < N; j++)
          for (int i = 0; i < N; i++)
            byColumns += c[i][j];
        for (int i = 4; i < n; i++) x[i] = x[i - 4] / 2 + x[i];
        printf("%a %a %a %a\\n", sum, dot, byColumns, x[n - 1]);
        for (int i = 0; i < N; i++) printf("%a\\n", c[i][i * 5 % N]);
      }
      """;

  @TempDir Path folder;
  private Project project;
  private CachedBuilder builder;

  @BeforeEach
  void writeProgram() {
    project = TestProjects.single(folder, "main.c", SUMS, "-O3", "-march=native");
    builder = new CachedBuilder(project, TOOLCHAIN);
  }

  private Build build(Optimization candidate) {
    return builder.build(new Variant("candidate", Recipe.everywhere(candidate), ""), Job.silent());
  }

  private static String run(Command command) {
    ProcessResult result = Processes.run(command, Job.silent());
    assertThat(result.succeeded()).as(result.evidence()).isTrue();
    return result.stdout();
  }

  private String output(Optimization candidate) {
    return run(Command.of(build(candidate).executable()));
  }

  private String ir(Optimization candidate) {
    Path bitcode = builder.ir(build(candidate), Job.silent()).getFirst().optimized();
    return run(TOOLCHAIN.command(Tool.OPT, "-S", bitcode.toString()));
  }

  private Optimization throughRecipe(Optimization candidate) {
    Path file = folder.resolve("recipe.toml");
    RecipeWriter.write(Recipe.everywhere(candidate), file);
    return RecipeReader.read(file, project, new PassLists(TOOLCHAIN), Job.silent()).defaults();
  }

  private static Optimization options(String... options) {
    return new Optimization("default<O3>", List.of(options), List.of());
  }

  @Test
  void interleavingRespectsTheDistanceOfADependence() {
    SearchSpace space = SearchSpace.read(TOOLCHAIN, Job.silent());
    String noReuse = "-enable-load-in-loop-pre=false";
    assertThat(space.adapt(options("-force-vector-interleave=4", noReuse)))
        .isEqualTo(options(noReuse));
    assertThat(space.starters()).allMatch(starter -> space.adapt(starter).equals(starter));
    assertThat(
            output(
                options("-force-target-max-vector-interleave=8", "-small-loop-cost=200", noReuse)))
        .isEqualTo(output(Optimization.AS_CONFIGURED));
  }

  @Test
  void floatingPointResultsKeepEveryBit() {
    String expected = output(Optimization.of("O3"));
    var random = new Random(1);
    Stream<Optimization> forcedWidths =
        Stream.generate(() -> SPACE.random(random))
            .filter(candidate -> candidate.toString().matches(".*-force-vector-width=[248].*"));

    assertThat(output(options("-force-vector-width=4"))).isNotEqualTo(expected);
    assertThat(
            Stream.of(
                    SPACE.starters().stream().limit(1),
                    forcedWidths.limit(3).toList().stream(),
                    Stream.generate(() -> SPACE.random(random)).limit(8))
                .flatMap(candidates -> candidates))
        .allSatisfy(candidate -> assertThat(output(candidate)).isEqualTo(expected));
  }

  @Test
  void pollyStillRunsAfterItsListIsMutatedAndExported() {
    var random = new Random(2);
    Optimization parent = options("-polly", "-polly-pattern-matching-based-opts=false");
    List<Optimization> edited =
        Stream.generate(() -> SPACE.mutate(parent, random))
            .limit(1000)
            .filter(child -> child.passes().contains("polly"))
            .limit(3)
            .toList();

    assertThat(ir(SPACE.origin())).doesNotContain("polly.");
    assertThat(edited)
        .hasSize(3)
        .allSatisfy(child -> assertThat(ir(throughRecipe(child))).contains("polly.indvar"));
  }

  @Test
  void theWrittenOutStageDoesWhatTheOptionDoes() {
    // The pass only reports, so banning it changes nothing but how the list is written.
    SearchSpace writtenOut = SPACE.banning(Set.of("annotation-remarks"));
    for (String position : List.of("before-vectorizer", "early")) {
      Optimization named =
          options(
              "-polly",
              "-polly-position=" + position,
              "-polly-vectorizer=stripmine",
              "-polly-pattern-matching-based-opts=false");
      Optimization staged = writtenOut.apply(SPACE.changes(named));

      assertThat(staged.passes()).contains("polly");
      assertThat(build(staged).codeDigest()).as(position).isEqualTo(build(named).codeDigest());
    }
  }

  @Test
  void theToolsAndTheRulesOfRecipesAcceptEverySetting() {
    List<Knob> table =
        Stream.concat(PollyTable.all().stream(), OptionTable.all().stream()).toList();
    Installed installed = Installed.read(TOOLCHAIN, Job.silent());
    if (TOOLCHAIN.llvmMajor() == Toolchain.OLDEST_LLVM) {
      assertThat(installed.optionKnobs()).hasSameSizeAs(table);
    }
    var opt = new ArrayList<String>();
    var codegen = new ArrayList<String>();
    for (Knob knob : installed.optionKnobs().values()) {
      for (Change setting : knob.settings()) {
        (setting.kind() == Change.Kind.OPT_OPTION ? opt : codegen).add(setting.value());
        opt.addAll(knob.companions());
      }
    }
    var everything = new Optimization("function(sroa)", opt.stream().distinct().toList(), codegen);

    assertThat(output(throughRecipe(everything))).isEqualTo(output(Optimization.of("O3")));
  }

  @Test
  void leavesOutWhatTheInstalledOptLacks() throws IOException {
    Path home = folder.resolve("llvm");
    Path opt =
        TestProjects.write(
            home.resolve("bin/opt"),
            """
            #!/bin/sh
            case "$*" in *polly*) exit 1;; esac
            '%s' "$@" | grep -v -e polly -e unroll-and-jam -e hints-allow-reordering
            """
                .formatted(TOOLCHAIN.require(Tool.OPT)));
    Files.setPosixFilePermissions(opt, PosixFilePermissions.fromString("rwx------"));

    SearchSpace space =
        SearchSpace.read(
            new Toolchain(home, TOOLCHAIN.llvmVersion(), TOOLCHAIN.searchPath()), Job.silent());

    assertThat(space.hasPolly()).isFalse();
    assertThat(space.names()).contains("-unroll-threshold").doesNotContain("polly");
    assertThat(SearchSpaceTest.sample(space, 3, 150).toString())
        .doesNotContain("polly", "unroll-and-jam", "force-vector");
  }
}
