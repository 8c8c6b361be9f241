package dev.hotloop.divergence.front;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.divergence.DivergencePlugin;
import dev.hotloop.divergence.kernel.LaunchDrafter;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.study.DivergeRequest;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.testing.Bench;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputTest {
  private static final String KERNEL =
      """
      __kernel void k(__global int *out, int n) {
        int i = get_global_id(0);
        if (i < n) out[i] = i;
      }
      """;
  private static final String LAUNCH =
      Bench.launch("k", "2", "64", Bench.buffer("i32", 128, "zero"), "i32 = 40");

  @TempDir Path folder;

  @Test
  void everydayCudaNeedsNoToolkit() {
    DivergenceResult result =
        Bench.of(folder, "everyday.cu", Resources.text(DivergencePlugin.class, "everyday.cu"), "")
            .analyse();
    assertThat(result.kernels()).hasSizeGreaterThan(3);
    assertThat(result.branches())
        .isNotEmpty()
        .allMatch(branch -> branch.file().equals("everyday.cu") && branch.line() > 0);
  }

  @Test
  void aFileFromWindowsIsReadLikeAnyOther() {
    String source =
        Character.toString(0xFEFF)
            + "__global__ void k(int *p) {\r\n\tif (threadIdx.x < LIMIT) *p = 1;\r\n}\r\nint main() { k << <1, 2 >> > (0); }\r\n";
    Bench bench =
        Bench.of(
            folder.resolve("my kernels é"),
            "k.cu",
            source,
            "flags = [\"-O0\", \"-march=native\", \"-D\", \"LIMIT=3\"]\n");
    assertThat(bench.analyse().branches())
        .extracting(DivergenceResult.Branch::place)
        .containsExactly("k.cu:2");
  }

  @ParameterizedTest
  @CsvSource({
    "amdgcn-amd-amdhsa, -O2, gfx900, 64, 2",
    "amdgcn-amd-amdhsa, -O0, gfx1030, 32, 4",
    "nvptx64-nvidia-nvcl, -O0, sm_70, 32, 4"
  })
  void irOfBothMakersRunsWithItsOwnWidth(
      String triple, String level, String gpu, int width, long warps) {
    String ir =
        "; a comment\n\n"
            + Bench.of(folder, "k.cl", KERNEL, "")
                .emit(
                    "k.cl",
                    "--target=" + triple,
                    level,
                    (gpu.startsWith("sm") ? "-march=" : "-mcpu=") + gpu);
    DivergenceResult result = Bench.of(folder, "k.ll", ir, LAUNCH).run();
    assertThat(result.kernels().getFirst().warp()).isEqualTo(width);
    assertThat(result.branches())
        .extracting(DivergenceResult.Branch::executions, DivergenceResult.Branch::divergences)
        .containsExactly(tuple(warps, 1L));
    assertThat(ir.lines().toList().get(result.branches().getFirst().line() - 1)).contains("br i1");
  }

  @Test
  void theKernelsThatAHostProgramLoadsAreFound() {
    TestProjects.write(folder.resolve("kernels/k.cl"), KERNEL);
    assertThat(Bench.of(folder, "main.c", "int main(void) {}", LAUNCH).run().branches())
        .extracting(DivergenceResult.Branch::place)
        .containsExactly("kernels/k.cl:3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k.c  | int main(void) {}                                   | has no GPU code
          k.cu | template <class T> __global__ void k(T *) {}        | explicit instantiation
          k.cu | __global__ void k() { missing(); }                  | k.cu:1:23: use of undeclared identifier 'missing'
          k.ll | target triple = "x86_64-linux-gnu"                  | where nothing diverges
          k.ll | define void @k() {                                  | invalid IR
          """)
  void whatHoldsNoKernelIsRefused(String name, String source, String message) {
    assertThatThrownBy(Bench.of(folder, name, source, "")::analyse)
        .isInstanceOf(HotloopException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aLaunchMustFitOneKernel() {
    String source =
        "namespace n { template <unsigned N> __global__ void scale(int *p) { *p = N; } }\nvoid host() { n::scale<1><<<1, 1>>>(0); n::scale<2><<<1, 1>>>(0); }\n";
    BiFunction<String, String, DivergenceResult> run =
        (kernel, argument) ->
            Bench.of(folder, "k.cu", source, Bench.launch(kernel, "1", "1", argument)).run();
    String buffer = Bench.buffer("i32", 1, "zero");
    assertThat(run.apply("scale< 2 >", buffer).launches())
        .extracting(DivergenceResult.Launch::kernel)
        .containsExactly("n::scale<2u>");
    assertThatThrownBy(() -> run.apply("scale", buffer)).hasMessageContaining("fits 2 kernels");
    assertThatThrownBy(() -> run.apply("scail<1>", buffer))
        .hasMessageContaining("Did you mean n::scale<1u>?");
    assertThatThrownBy(() -> run.apply("scale<1>", "f32 = 1.0"))
        .hasMessageContaining("is not a buffer");
  }

  @Test
  void aRunWithoutALaunchShowsADraftThatRuns() {
    String source =
        """
        __global__ void multiply(float *c, const float *a, const int *rows, int n, float alpha) {
          int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
          if (x < n && y < n) c[y * n + x] = alpha * a[rows[y] * n + x];
        }
        """;
    Bench bench = Bench.of(folder, "k.cu", source, "");
    String draft = new LaunchDrafter().draft(bench.project(), Job.silent());
    assertThat(draft)
        .contains("block = [16, 16]", "buffer = \"i32\"", "# rows")
        .doesNotContain("fails");
    assertThatThrownBy(bench::run)
        .hasMessageContaining("no [[launch]]")
        .hasMessageContaining(draft.strip());
    assertThat(Bench.of(folder, "k.cu", source, draft).run().branches().getFirst().divergences())
        .isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -arch=sm_86                                                                        | 860  | sm_86
          -gencode arch=compute_75,code=sm_89 --generate-code=arch=compute_52,code=sm_52     | 750  | sm_75
          --gpu-architecture sm_35                                                           | 350  | sm_70
          --offload-arch=sm_80,sm_120                                                        | 1200 | sm_90
          """)
  void theProjectsGpuPicksTheCodeAndThePtx(String flags, int macro, String gpu) {
    String source =
        """
        static_assert(__CUDA_ARCH__ == %d, "");
        __global__ void k(volatile int *p) {
          atomicAdd_block((int *)p, atomicAdd((double *)p, 1));
        #if __CUDA_ARCH__ >= 800
          if (__reduce_max_sync(~0u, p[threadIdx.x]) > 3) p[0] = 1;
        #endif
        }
        """
            .formatted(macro);
    Path export = folder.resolve("export");
    DivergenceResult result =
        Bench.of(folder, "k.cu", source, "flags = [\"" + flags.replace(" ", "\", \"") + "\"]\n")
            .study(
                new DivergeRequest(
                    Survey.Settings.DEFAULT, null, false, false, null, false, export, null))
            .result();
    assertThat(result.divergent()).isZero();
    assertThat(export.resolve("k.original.ptx")).content().contains(".target " + gpu);
  }

  @Test
  void draftsTakeTheirBlocksFromTheFileAndThoseThatFailStopNoOther() {
    String source =
        """
        #include <cooperative_groups.h>
        #include <curand_kernel.h>
        #include <nvtx3/nvToolsExt.h>
        __global__ void __launch_bounds__(48) bounded(int *p) { p[threadIdx.x] = 1; }
        __global__ void rows(int *p) { p[threadIdx.y] = 1; }
        template <int N> __global__ void sized(int *p) { p[threadIdx.x] = N; }
        __global__ void draws(float *p) { curandState s; curand_init(1, 2, 0, &s); *p = curand_uniform(&s); }
        __global__ void waits() { cooperative_groups::this_grid().sync(); }
        void host(int *p, int n) {
          nvtxRangePushA("all");
          bounded<<<1, n>>>(p); // bounded<<<1, 7>>>(p);
          rows<<<dim3(n, 2), dim3(48, 4), 0>>>(p);
          sized<64><<<n, 64>>>(p);
          sized<256><<<n, 256>>>(p);
        }
        """;
    String draft =
        new LaunchDrafter().draft(Bench.of(folder, "k.cu", source, "").project(), Job.silent());
    assertThat(draft).contains("# kernel = \"draws\"", "# kernel = \"waits\"");
    assertThat(Bench.of(folder, "k.cu", source, draft).run().launches())
        .extracting(launch -> launch.kernel() + launch.block())
        .containsExactlyInAnyOrder(
            "bounded[32]", "rows[48, 4]", "sized<64>[64]", "sized<256>[256]");
  }
}
