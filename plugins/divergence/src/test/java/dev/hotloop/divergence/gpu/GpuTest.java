package dev.hotloop.divergence.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.core.testing.TestSshd;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.divergence.cli.DivergeCommand;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.fuse.Fuser;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Layout;
import dev.hotloop.divergence.run.Profile;
import dev.hotloop.divergence.study.DivergeRequest;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.testing.Bench;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The driver here is a stand-in that runs no PTX: mock-driver.c says what it does. */
class GpuTest {
  private static final String SOURCE =
      """
      struct Scale { short shift; float *more; };
      __constant__ int table[2];
      __global__ void k(float *out, Scale scale, int n) {
        int i = threadIdx.x;
        float v = out[i];
        if (i & 1) { for (int j = 0; j < n; j++) v = v * out[j + 64] + table[0]; }
        else { for (int j = 0; j < n; j++) v = v * scale.more[j] + scale.shift; }
        switch (i / 8) { case 0: out[i] = v; break; case 1: case 2: scale.more[i + 32] = v; break; case 5: out[i + 96] = 2; }
      }
      """;

  @TempDir Path folder;

  private Bench bench(String behaviour) {
    Path mock =
        TestProjects.write(
            folder.resolve("driver/mock.c"), Resources.text(GpuTest.class, "mock-driver.c"));
    Processes.run(
            TestProjects.TOOLCHAIN
                .command(Tool.CLANG, "-shared", "-fPIC", "mock.c", "-o", "libcuda.so.1")
                .in(mock.getParent()),
            Job.silent())
        .orFail(HotloopException.Kind.PROGRAM_FAILED, "the mock does not build", "");
    String tables =
        "[run]\nenv = { LD_LIBRARY_PATH = '%s', MOCK = '%s' }\n"
                .formatted(mock.getParent(), behaviour)
            + Bench.launch(
                "k",
                "1",
                "64",
                Bench.buffer("f32", 256, "index"),
                "i16 = -3",
                Bench.buffer("f32", 128, "index"),
                "i32 = 21")
            + "symbols = { table = { i32 = 77 } }\n";
    return Bench.of(folder, "k.cu", SOURCE, tables);
  }

  private DivergenceResult onGpu(String behaviour) {
    return bench(behaviour)
        .study(
            new DivergeRequest(
                Survey.Settings.DEFAULT, null, false, true, Target.LOCAL, false, null, null))
        .result();
  }

  @Test
  void bothVersionsAreTimedAndTheCountsAreRead() {
    DivergenceResult result = onGpu("faster");
    DivergenceResult.OnGpu gpu = result.launches().getFirst().gpu();
    assertThat(gpu.device()).isEqualTo("Mock GPU");
    assertThat(gpu.verdict()).isEqualTo(Verdict.FASTER);
    assertThat(gpu.speedup()).isCloseTo(2, within(0.01));
    assertThat(gpu.seconds()).isCloseTo(0.002, within(1e-6));
    assertThat(result.branches())
        .allMatch(branch ->
            branch
                .gpu()
                .equals(
                    new GpuRun.Count(5L * branch.irLines().size(), 3L * branch.irLines().size())));
  }

  @Test
  void otherBuffersOnTheDeviceMakeTheFusedKernelWrong() {
    DivergenceResult.OnGpu gpu = onGpu("wrong").launches().getFirst().gpu();
    assertThat(gpu.verdict()).isEqualTo(Verdict.WRONG);
    assertThat(gpu.speedup()).isNull();
  }

  @Test
  void aMachineWithoutADeviceIsToldSo() {
    assertThatThrownBy(() -> onGpu("absent"))
        .isInstanceOfSatisfying(
            HotloopException.class,
            failure -> assertThat(failure.kind()).isEqualTo(HotloopException.Kind.TOOL_MISSING))
        .hasMessageContaining("CUDA_ERROR_NO_DEVICE");
  }

  @Test
  void theCountersCountWhatTheSimulatorDoes() {
    bench("")
        .survey(
            0,
            (compiler, survey) -> {
              Job job = Job.silent();
              Unit unit = survey.unit();
              Profile plain = survey.simulate(Fuser.MODE, job).getFirst().profile();
              Profile counting =
                  survey
                      .of(compiler.reread(unit, Counters.addTo(compiler, unit, job), job))
                      .simulate(Fuser.MODE, job)
                      .getFirst()
                      .profile();
              Layout.Content counts =
                  counting.contents().stream()
                      .filter(content -> content.symbol().equals(Counters.SYMBOL))
                      .findFirst()
                      .orElseThrow();
              assertThat(Counters.read(unit, counts.bytes()))
                  .hasSizeGreaterThan(3)
                  .allSatisfy((branch, count) -> {
                    Profile.Counts expected =
                        plain.of(unit.body(branch.function()).orElseThrow(), branch.block());
                    assertThat(count)
                        .isEqualTo(new GpuRun.Count(expected.executions(), expected.divergences()));
                  });
              assertThat(Layout.firstDifference(plain.contents(), counting.contents())).isEmpty();
            });
  }

  @Test
  void theGpuOfAnotherMachineIsReachedBySsh(@TempDir Path server) {
    var target = new Target("far", new Target.Ssh(TestSshd.HOST), "", "");
    try (Workspace workspace =
        Workspaces.open(
            bench("faster").project(),
            target,
            TestSshd.in(server),
            new Services(List.of()),
            Job.silent())) {
      assertThat(new DivergeCommand().run(workspace, Job.silent()).text())
          .contains("2.00 ms on Mock GPU (measured)", "On the GPU: 3 of 5");
    }
  }
}
