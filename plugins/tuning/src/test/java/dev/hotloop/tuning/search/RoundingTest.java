package dev.hotloop.tuning.search;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundingTest {
  private static final String SUMS =
      """
      float a[200][200], x[200], y[200], z[200];
      void f(int n) {
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) y[i] += a[j][i] * x[j];
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) z[i] += a[i][j] * y[j];
      }
      int main(int n, char **words) { return 0; }
      """;

  @Test
  void pollysFallbackDoesNotStandForItsNewLoops(@TempDir Path folder) {
    Job job = Job.silent();
    try (Workspace workspace =
            Workspaces.open(
                TestProjects.single(folder, "main.c", SUMS, "-O3"),
                new Target("phone", null, "aarch64-linux-gnu", "cortex-a55"),
                TestProjects.TOOLCHAIN,
                new Services(List.of()),
                job);
        Workshop workshop =
            workspace.builder().workshop(workspace.builder().build(Variant.BASELINE, job))) {
      Function<List<String>, Workshop.Draft> draft =
          options ->
              workshop.optimize(
                  "main.c",
                  new Optimization("default<O3>", options, List.of()),
                  Duration.ofMinutes(1),
                  job);
      Rounding rounding = Rounding.of(workspace).orElseThrow();
      Workshop.Draft baseline = draft.apply(List.of());

      rounding.require(draft.apply(List.of("-inline-threshold=500")), baseline, job);
      Workshop.Draft rewritten =
          draft.apply(
              List.of(
                  "-polly",
                  "-polly-position=early",
                  "-polly-process-unprofitable",
                  "-polly-vectorizer=stripmine"));
      assertThatThrownBy(() -> rounding.require(rewritten, baseline, job))
          .hasMessageContaining("last bits");
    }
  }
}
