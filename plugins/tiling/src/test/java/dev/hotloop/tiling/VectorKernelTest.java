package dev.hotloop.tiling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.patch.Rewrite;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.Shape;
import dev.hotloop.tiling.poly.Analysis;
import dev.hotloop.tiling.poly.Survey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kernels on whole vectors must round, and fuse multiplies with adds, just as the user's loops do.
 */
class VectorKernelTest {
  private static final String CLANG = TestProjects.TOOLCHAIN.require(Tool.CLANG).toString();

  private record Case(String type, String statement, boolean onVectors) {}

  private static final List<Case> CASES =
      List.of(
          new Case("double", "c[i][j] += x * a[i][k] * b[k][j]", true),
          new Case("double", "c[i][j] = c[i][j] / 2 - a[k][i] * b[j][k] + -b[k][j]", true),
          new Case("float", "c[i][j] -= (a[i][k] - 0.1f) * (b[k][j] + x)", true),
          new Case("float", "c[i][j] += 0.1 * a[i][k] * b[k][j]", false),
          new Case("double", "c[i][j] += x * a[i][k] + b[k][j]", false),
          new Case("double", "c[i][j] += a[i][k] * b[k][j] / (j + 1)", false),
          new Case("double", "c[i][j] += a[i][k] * b[k][n - 1 - j]", true));

  @TempDir Path folder;

  @Test
  void everyBitStaysOnOneThreadAndOnSeveral() {
    String source = program();
    try (var worker = new NativeWorker()) {
      var analysis = new Analysis(worker, Job.silent());
      FileNests file = Fixtures.read(folder, "kernels.c", source, worker);
      assertThat(file.nests()).hasSameSizeAs(CASES);
      var splices = new ArrayList<FileEdit.Splice>();
      for (Nest nest : file.nests()) {
        Case expected = CASES.get(splices.size());
        Survey survey = Fixtures.found(analysis.survey(nest, file.target()));
        Shape shape =
            Fixtures.study(analysis, file, nest, survey, 300).orders().others().getFirst();
        int width = expected.type().equals("float") ? 16 : 8;
        Plan plan =
            Plan.untiled(shape)
                .withBlock(0, new Plan.Block(3, 2 * width, width, true))
                .withTiling(0, Plan.Tiling.of(List.of(32, 32, 32)));
        plan = splices.size() % 2 == 0 ? plan.withThreads() : plan;
        String text =
            Rewrite.of(
                source, nest, survey, plan, Fixtures.found(analysis.code(nest, survey, plan)));
        assertThat(text.contains("hl_vector")).as(text).isEqualTo(expected.onVectors());
        assertThat(text.contains("omp parallel")).isEqualTo(plan.threads());
        splices.add(new FileEdit.Splice(nest.span().begin(), nest.span().end(), text));
      }
      String before = output(source);
      assertThat(output(FileEdit.of("kernels.c", source, splices).after())).isEqualTo(before);
      Fixtures.run(
          folder,
          "gcc",
          "-O2",
          "-march=native",
          "-fopenmp",
          "-Wall",
          "-Wextra",
          "-Werror",
          "-c",
          "kernels.c");
    }
  }

  private String output(String source) {
    TestProjects.write(folder.resolve("kernels.c"), source);
    Fixtures.run(
        folder,
        CLANG,
        "-O2",
        "-march=native",
        "-fopenmp",
        "-Wall",
        "-Wextra",
        "-Werror",
        "kernels.c",
        "-o",
        "kernels");
    return Fixtures.run(folder, folder.resolve("kernels").toString()).stdout();
  }

  private static String program() {
    var text = new StringBuilder("#include <stdio.h>\n");
    var calls = new StringBuilder();
    for (int at = 0; at < CASES.size(); at++) {
      text.append(
          """
          static void run%d(int n, %s x) {
            %2$s a[n][n], b[n][n], c[n][n];
            int at = n * n;
            while (at--) a[at / n][at %% n] = b[at %% n][at / n] = c[at / n][at %% n] = x / (at %% 97 + 3);
            for (int i = 0; i < n; i++)
              for (int j = 0; j < n; j++)
                for (int k = 0; k < n; k++)
                  %s;
            while (++at < n * n) printf("%%a\\n", c[at / n][at %% n]);
          }
          """
              .formatted(at, CASES.get(at).type(), CASES.get(at).statement()));
      calls.append("run").append(at).append("(66 + count, 0.7 * count);\n");
    }
    return text + "int main(int count, char **words) {\n(void)words;\n" + calls + "}\n";
  }
}
