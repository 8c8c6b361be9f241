package dev.hotloop.tuning.export;

import static dev.hotloop.core.testing.TestProjects.TOOLCHAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.Tool;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program with two files of one name, of which only hot/util.c is tuned as a rule. */
record Checkout(Path root) {
  static final String AWKWARD = "it's a \"$HOME\" é";
  static final List<String> SOURCES = List.of("main.c", "hot/util.c", "cold/util.c");
  static final Optimization SHORT_LIST =
      new Optimization(
          "function(sroa,loop-mssa(licm),instcombine<no-verify-fixpoint>,loop(loop-rotate),loop-unroll)",
          List.of("-unroll-count=3"),
          List.of("-align-all-functions=6"));
  static final Recipe RECIPE = tuning(SHORT_LIST);

  static Checkout write(Path root) {
    TestProjects.write(root.resolve("hot/size.h"), "#define N 160\n");
    TestProjects.write(
        root.resolve("hot/util.c"),
        """
        #include "size.h"
        double a[N][N], b[N][N], c[N][N];
        void product(void) {
          for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
              for (int k = 0; k < N; k++)
                c[i][j] += a[i][k] * b[k][j];
        }
        """);
    TestProjects.write(
        root.resolve("cold/util.c"),
        """
        void fill(double *x, int n) {
          for (int i = 0; i < n; i++)
            x[i] = 1.0 / (i + 1);
        }
        """);
    TestProjects.write(
        root.resolve("main.c"),
        """
        #include "hot/size.h"
        extern double a[], b[], c[];
        int printf(const char *, ...);
        void fill(double *, int), product(void);
        int main(void) {
          fill(a, N * N);
          fill(b, N * N);
          product();
          printf("%a\\n", c[N + 7]);
        }
        """);
    return new Checkout(root);
  }

  static Recipe tuning(Optimization hot) {
    return new Recipe(Optimization.AS_CONFIGURED, Map.of("hot/util.c", hot));
  }

  Project project(String... flags) {
    return TestProjects.of(root, SOURCES.stream().map(root::resolve).toList(), flags);
  }

  /** Exports into the folder "tuned", and returns Hotloop's own build. */
  Build export(Project project, Recipe recipe) {
    try (Workspace workspace = Workspaces.open(project, new Services(List.of()))) {
      Exports.write(workspace, recipe, root.resolve("tuned"), Job.silent());
      return workspace.builder().build(new Variant("tuned", recipe, ""), Job.silent());
    }
  }

  Command cc(String... arguments) {
    return Command.of(root.resolve("tuned").resolve(Exports.C_WRAPPER), arguments).in(root);
  }

  Command tool(String... words) {
    return Command.of(List.of(words)).in(root);
  }

  /** Compiles and links the program in one call. */
  Path buildAtOnce(String... flags) {
    quietly(cc(flags).with(SOURCES).with("-lm", "-o", "app"));
    return root.resolve("app");
  }

  static ProcessResult run(Command command) {
    return Processes.run(command, Job.silent());
  }

  static ProcessResult succeed(Command command) {
    ProcessResult result = run(command);
    assertThat(result.succeeded()).as(result.evidence()).isTrue();
    return result;
  }

  static String quietly(Command command) {
    ProcessResult result = succeed(command);
    assertThat(result.stderr()).isEmpty();
    return result.stdout();
  }

  /** Equal for two programs exactly if they load the same code and data. */
  static String image(Path program) {
    Path image = program.resolveSibling("image");
    succeed(
        TOOLCHAIN
            .command(Tool.OBJCOPY, "-O", "binary", "-R", ".note.gnu.build-id")
            .with(Stream.of(program, image).map(Path::toString).toList()));
    return new Digest().addContent(image).hex();
  }
}
