package dev.hotloop.tiling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.NestReader;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.tiling.model.Geometry;
import dev.hotloop.tiling.poly.Analysis;
import dev.hotloop.tiling.poly.Survey;
import dev.hotloop.tiling.search.Study;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** What the tiling tests share. */
public final class Fixtures {
  public static final Machine MACHINE =
      new Machine(
          List.of(
              new Machine.Cache(32 << 10, 8, 64, 0.4, 0.3),
              new Machine.Cache(512 << 10, 8, 64, 0.3, 0.8),
              new Machine.Cache(32 << 20, 16, 64, 2.5, 5)),
          0.3,
          false);

  /** Walks down columns whose pitch is a power of two, so any tiling gains severalfold. */
  public static final String PRODUCT =
      """
      #include <stdio.h>
      #define N 256
      static double a[N][N], b[N][N], c[N][N];

      static void multiply(void) {
          for (int i = 0; i < N; i++)
              for (int j = 0; j < N; j++)
                  for (int k = 0; k < N; k++)
                      c[i][j] += a[k][i] * b[k][j];
      }

      int main(void) {
          for (int i = 0; i < N; i++)
              for (int j = 0; j < N; j++)
                  a[i][j] = b[j][i] = 1.0 / (1 + i + 2 * j);
          multiply();
          multiply();
          printf("%.2f\\n", c[3][5]);
          return 0;
      }
      """;

  private Fixtures() {}

  public static String resource(String name) {
    try (InputStream in = Fixtures.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Workspace open(Project project) {
    return Workspaces.open(project, TestProjects.TOOLCHAIN, new Services(List.of()));
  }

  public static FileNests read(Path folder, String name, String source, NativeWorker worker) {
    SourceUnit unit = TestProjects.single(folder, name, source, "-O2").build().units().getFirst();
    return NestReader.read(unit, TestProjects.TOOLCHAIN, worker, Job.silent());
  }

  public static <T extends Serializable> T found(Analysis.Answer<T> answer) {
    assertThat(answer).isInstanceOf(Analysis.Found.class);
    return ((Analysis.Found<T>) answer).value();
  }

  /** With every size that is not a constant at one value. */
  public static Study study(
      Analysis analysis, FileNests file, Nest nest, Survey survey, long size) {
    var geometry =
        new Geometry(
            nest,
            nest.sizes().stream().map(each -> each.value() == null ? size : each.value()).toList());
    return new Study(
        "",
        geometry,
        found(analysis.orders(geometry, survey, MACHINE, file.target())),
        MACHINE,
        file.target());
  }

  public static ProcessResult run(Path folder, String... command) {
    ProcessResult result = Processes.run(Command.of(List.of(command)).in(folder), Job.silent());
    assertThat(result.succeeded()).as(result.evidence()).isTrue();
    return result;
  }
}
