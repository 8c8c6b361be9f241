package dev.hotloop.tiling.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.tiling.Fixtures;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.poly.Analysis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TilerTest {
  private static final TileRequest QUICK = TileRequest.within(Duration.ofSeconds(4));
  private static final TileRequest UNMEASURED =
      new TileRequest(Duration.ofMinutes(5), false, false, false, null, Map.of(), null);

  @TempDir Path folder;

  private TileResult tile(Project project, TileRequest request) {
    try (Workspace workspace = Fixtures.open(project)) {
      TileResult result = Tiler.tile(workspace, request, _ -> {}, Job.silent()).result();
      assertThat(
              workspace
                  .store()
                  .payload(
                      workspace.store().latest(TileResult.KIND).orElseThrow(), TileResult.class))
          .isEqualTo(result);
      return result;
    }
  }

  @Test
  void aSearchTimesCheckedPlansAndLeavesTheSourceAlone() throws IOException {
    TileResult result =
        tile(TestProjects.single(folder, "product.c", Fixtures.PRODUCT, "-O3"), QUICK);

    assertThat(result.trials())
        .isNotEmpty()
        .allSatisfy(trial -> assertThat(trial.failure()).isEmpty());
    assertThat(result.trials())
        .extracting(trial -> trial.group() + trial.plan())
        .doesNotHaveDuplicates();
    TileResult.Row hottest = result.nests().getFirst();
    assertThat(hottest.line()).isEqualTo(6);
    assertThat(hottest.calls()).isEqualTo(2);
    assertThat(hottest.sizes()).containsEntry("N", 256L);
    boolean won = result.verdict() == TileResult.Outcome.FASTER;
    assertThat(hottest.arraysChecked()).isEqualTo(won);
    assertThat(result.edits()).hasSize(won ? 1 : 0);
    assertThat(Files.readString(folder.resolve("product.c"))).isEqualTo(Fixtures.PRODUCT);
  }

  @Test
  void theArraysShowAWrongOrderThatThePrintedDigitsHide() {
    try (Workspace workspace =
            Fixtures.open(TestProjects.single(folder, "product.c", Fixtures.PRODUCT, "-O3"));
        var worker = new NativeWorker();
        var probe = new Probe(workspace, Job.silent())) {
      Site site =
          Sites.find(workspace, new Analysis(worker, Job.silent()), false, _ -> {}).getFirst();
      String loops =
          "for (int i = 0; i < N; i++) for (int k = %s) for (int j = 0; j < N; j++) c[i][j] += a[k][i] * b[k][j];";
      try (var bench = new Bench(workspace, probe, List.of(site), Job.silent())) {
        assertThat(bench.run(bench.build(Map.of(site, loops.formatted("0; k < N; k++")))).failure())
            .isEmpty();
        assertThat(
                bench
                    .run(bench.build(Map.of(site, loops.formatted("N - 1; k >= 0; k--"))))
                    .failure())
            .contains("bytes that product.c:6 writes");
      }
    }
  }

  @Test
  void overlappingArraysAreRefusedBesideALoopWithABreak() {
    String source =
        """
        #include <stdio.h>
        static double data[600 * 601];
        static void shift(int n, double *to, double *from) {
          for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++)
              to[i * n + j] += from[i * n + j] + 1;
        }
        int main(void) {
          for (int round = 0; round < 1000; round++) {
            shift(600, data + 1, data);
            if (round == 30) break;
          }
          printf("%a\\n", data[777]);
        }
        """;
    TileResult result = tile(TestProjects.single(folder, "shift.c", source, "-O2"), QUICK);

    assertThat(result.verdict()).isEqualTo(TileResult.Outcome.NO_DIFFERENCE);
    assertThat(FileEdit.patchBytes(result.edits())).isEmpty();
    assertThat(result.nests())
        .extracting(TileResult.Row::status)
        .containsOnly(TileResult.Status.REFUSED);
    assertThat(result.nests())
        .anySatisfy(row -> assertThat(row.reason()).contains("Line 4", "overlap"));
  }

  @Test
  void thePatchFitsAFileAsUsersSaveIt() throws IOException {
    String text =
        "\u00ef\u00bb\u00bf// gr\u00f6\u00dfe\n"
            + Fixtures.PRODUCT
                .substring(0, Fixtures.PRODUCT.indexOf("\nint main"))
                .replace("    ", "\t")
            + "int main(void) { multiply(); return c[1][1] > 0; }";
    Path file =
        Files.writeString(folder.resolve("my product.c"), text.replace("\n", "\r\n"), ISO_8859_1);
    TileResult result = tile(TestProjects.of(folder, List.of(file), "-O3"), UNMEASURED);
    Files.write(folder.resolve("tiled.patch"), FileEdit.patchBytes(result.edits()));
    Fixtures.run(folder, "patch", "-p1", "-i", "tiled.patch");

    assertThat(result.verdict()).isEqualTo(TileResult.Outcome.PREDICTED);
    String patched = Files.readString(file, ISO_8859_1);
    assertThat(patched)
        .isEqualTo(result.edits().getFirst().after())
        .startsWith("\u00ef\u00bb\u00bf// gr\u00f6\u00dfe\r\n")
        .endsWith("> 0; }")
        .contains("\r\n\t\t\tfor (long ", " < N;");
    assertThat(patched.replace("\r\n", "")).doesNotContain("\n");
  }

  @Test
  void anEditIsRefusedOnceItsFileHasChanged() throws IOException {
    var edit = new FileEdit("a.c", "old\n", "new\n");
    Files.writeString(folder.resolve("a.c"), "old\n");
    Files.writeString(folder.resolve("b.c"), "mine\n");

    assertThatThrownBy(
            () -> FileEdit.apply(folder, List.of(edit, new FileEdit("b.c", "old\n", "new\n"))))
        .hasMessageContaining("b.c has changed");
    assertThat(folder.resolve("a.c")).hasContent("old");
  }
}
