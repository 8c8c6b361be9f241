package dev.hotloop.divergence.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotloop.core.code.Layer;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.study.DivergeRequest;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.testing.Bench;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In these kernels, a comment on a line gives the verdict of its branches. */
class VerdictTest {
  private static final String ANY_BLOCK =
      """
      __device__ int counter;
      __device__ __noinline__ int twice(int v) { return 2 * v; }
      __device__ __noinline__ int own() { return threadIdx.x; }
      __global__ void plain(volatile int *out, const int *in, int n) {
        int tid = threadIdx.x;
        if (n > 3) out[0] = 1; // uniform
        if (blockIdx.x > 3) out[1] = 1; // uniform
        if (in[blockIdx.x] > 3) out[2] = 1; // uniform
        if (in[tid] > 3) out[3] = 1; // divergent
        if (tid / 32 == n) out[4] = 1; // divergent
        if (threadIdx.y > 1) out[5] = 1; // divergent
        if (atomicAdd(&counter, 1) > n) out[6] = 1; // divergent
        if (twice(n) > 7) out[7] = 1; // uniform
        if (twice(tid) > 7) out[8] = 1; // divergent
        if (own() > 7) out[9] = 1; // divergent
        if (__any_sync(~0u, in[tid] > 9)) out[10] = 1; // uniform
        if (__shfl_sync(~0u, in[tid], 0) > 9) out[11] = 1; // uniform
        if (__shfl_down_sync(~0u, in[tid], 1) > 9) out[12] = 1; // divergent
      }
      __global__ void affine(volatile int *out, int n, unsigned u) {
        int tid = threadIdx.x;
        for (int i = tid; i < tid + n; i += 4) // uniform
          out[i] = 1;
        if (threadIdx.x - 1 < threadIdx.x + u) out[1] = 1; // divergent
      }
      __global__ void merged(volatile int *out, int n, int m) {
        int v;
        if (threadIdx.x & 1) { // divergent
          if (n > 0) { out[0] = 1; v = out[1]; } else { v = m; } // uniform
        } else {
          if (m > 0) { out[2] = 1; v = n; } else { v = 4; } // uniform
        }
        __syncthreads();
        if (v > 3) out[3] = 1; // divergent
      }
      __global__ void temporal(volatile int *out, const int *in) {
        int i = 0;
        while (in[i] < (int)threadIdx.x) // divergent
          i++;
        __syncthreads();
        if (i > 3) out[0] = 1; // divergent
      }
      __global__ void private_array(volatile int *out, int n, int m) {
        int mine[64] = {};
        mine[m] = threadIdx.x;
        if (mine[n] > 3) out[0] = 1; // divergent
      }
      """;

  private static final String SHAPED =
      """
      __global__ void rows(volatile int *out, int n) {
        if (threadIdx.y > n) out[0] = 1; // uniform
        if (threadIdx.x > n) out[1] = 1; // divergent
      }
      __global__ void narrow_rows(volatile int *out, int n) {
        if (threadIdx.y > n) out[0] = 1; // divergent
        if (threadIdx.y / 2 > n) out[1] = 1; // uniform
      }
      __global__ void flat(volatile int *out, int n) {
        int tid = threadIdx.x;
        if (tid / 32 == n) out[0] = 1; // uniform
        if (tid < 64) out[1] = 1; // uniform
        if (tid < 48) out[2] = 1; // divergent
        if (tid / 16 == n) out[3] = 1; // divergent
        if ((blockIdx.x * blockDim.x + tid) / 32 < n) out[4] = 1; // uniform
        if (tid == 0) { // divergent
          __threadfence();
          if (atomicAdd((int *)out, 1) == n) out[5] = 1; // uniform
        }
      }
      """;

  private static final String LAUNCHES =
      Stream.of("rows:32, 4", "narrow_rows:16, 8", "flat:128")
          .map(each ->
              Bench.launch(
                  each.replaceFirst(":.*", ""),
                  "2",
                  each.replaceFirst(".*:", ""),
                  Bench.buffer("i32", 8, "zero"),
                  "i32 = 1"))
          .collect(Collectors.joining());

  @TempDir Path folder;

  private static void assertVerdicts(String source, DivergenceResult result) {
    List<String> lines = source.lines().toList();
    for (int line = 1; line <= lines.size(); line++) {
      String text = lines.get(line - 1);
      if (text.contains("// ")) {
        assertThat(at(result, line))
            .as(text)
            .isNotEmpty()
            .allMatch(branch -> text.endsWith(branch.verdict().label()));
      }
    }
  }

  private static List<DivergenceResult.Branch> at(DivergenceResult result, int line) {
    return result.branches().stream().filter(branch -> branch.line() == line).toList();
  }

  @Test
  void withoutALaunchVerdictsHoldForAnyBlockAndLeadBackToTheirSource() {
    DivergenceResult result = Bench.of(folder, "k.cu", ANY_BLOCK, "").analyse();
    assertVerdicts(ANY_BLOCK, result);
    assertThat(result.branches())
        .allMatch(branch -> branch.assumption().isEmpty() && branch.executions() == null);
    assertThat(result.branches())
        .filteredOn(branch -> branch.verdict() == Spread.DIVERGENT)
        .allSatisfy(branch ->
            assertThat(branch.causes().getLast().text())
                .containsAnyOf("threadIdx", "atomic", "own array"));
    assertThat(at(result, 12).getFirst().reason()).contains("atomic");
    assertThat(at(result, 34).getFirst().reason()).contains("the branch at line 28", "threadIdx.x");
    assertThat(at(result, 41).getFirst().reason())
        .contains("leave at different times", "threadIdx.x");
  }

  @Test
  void theShapeOfABlockSharpensVerdictsAndIsNamed() {
    DivergenceResult result = Bench.of(folder, "k.cu", SHAPED, LAUNCHES).analyse();
    assertVerdicts(SHAPED, result);
    assertThat(at(result, 2).getFirst().assumption())
        .isEqualTo("Blocks have 32×4 threads, and warps 32.");
    assertThat(at(result, 2).getFirst().reason()).contains("32×4");
  }

  @Test
  void widerWarpsAndASecondShapeTakeThatBack() {
    Bench bench =
        Bench.of(
            folder,
            "k.cu",
            SHAPED,
            LAUNCHES
                + Bench.launch(
                    "narrow_rows", "1", "8, 8", Bench.buffer("i32", 8, "zero"), "i32 = 1"));
    assertThat(at(bench.analyse(), 7).getFirst().verdict()).isEqualTo(Spread.DIVERGENT);
    DivergenceResult wide =
        bench
            .study(
                new DivergeRequest(
                    new Survey.Settings(64, Uniformity.Rules.FULL),
                    null,
                    false,
                    false,
                    null,
                    false,
                    null,
                    null))
            .result();
    assertThat(Stream.of(2, 11, 12).map(line -> at(wide, line).getFirst().verdict()))
        .containsExactly(Spread.DIVERGENT, Spread.DIVERGENT, Spread.UNIFORM);
  }

  @Test
  void costlyAccessesAndUnsafeBarriersAreFoundWithAndWithoutARun() {
    String source =
        """
        __global__ void k(float *out, const float *in, int n) {
          __shared__ float square[32][32], padded[32][33];
          int x = threadIdx.x, y = threadIdx.y;
          square[y][x] = in[y * 32 + x];
          padded[y][x] = in[x * 32 + y];
          __syncthreads();
          float a = square[x][y];
          float b = padded[x][y];
          if (n > 0) __syncthreads();
          if (y < 2) {
            __syncthreads();
            out[y * 32 + x] = a + b;
          }
        }
        """;
    Bench bench =
        Bench.of(
            folder,
            "k.cu",
            source,
            Bench.launch(
                "k",
                "1",
                "32, 32",
                Bench.buffer("f32", 1024, "zero"),
                Bench.buffer("f32", 1024, "index"),
                "i32 = 1"));
    for (DivergenceResult result : List.of(bench.analyse(), bench.run())) {
      assertThat(result.findings())
          .extracting(
              hazard -> hazard.kind().label(),
              DivergenceResult.Hazard::line,
              DivergenceResult.Hazard::ratio)
          .containsExactly(
              tuple("barrier", 11, null),
              tuple("uncoalesced", 5, 8.0),
              tuple("bank-conflict", 7, 32.0));
    }
  }

  @Test
  void variablesAreColouredByHowTheyVary() {
    String source =
        """
        __global__ void k(float *out, const int *in, int n) {
          int row = blockIdx.x * n; // row
          int at = row + threadIdx.x * n;
          int next = in[at];
          out[next] = at + row;
        }
        int row;
        """;
    List<String> lines = source.lines().toList();
    assertThat(Bench.of(folder, "k.cu", source, "").study(DivergeRequest.of(false, false)).tints())
        .filteredOn(tint -> tint.anchor().layer() == Layer.SOURCE)
        .map(tint ->
            tint.anchor().position()
                + lines.get((int) tint.anchor().position() - 1).substring(tint.from(), tint.to())
                + " "
                + tint.tone())
        .contains(
            "1n COOL", "2row COOL", "3at MILD", "4at MILD", "4next WARM", "5next WARM", "5row COOL")
        .doesNotHaveDuplicates()
        .noneMatch(word -> word.startsWith("7"));
  }

  @Test
  void aReportNamesSwitchesAndSplitCallsAndBlamesNoMergedAccess() {
    String source =
        """
        __global__ void chain(int *a, int *c) {
          int t = threadIdx.x;
          if (t == 0)
            a[0] = 1;
          else if (t == 1)
            for (int i = 0; i < c[0]; i++) a[64 + i] += c[i];
        }
        __device__ float (*table[2])(float);
        __global__ void call(float *p) {
          p[threadIdx.x] = table[threadIdx.x & 1](1);
          p[threadIdx.x] += table[blockIdx.x & 1](2);
        }
        __global__ void merged(float *a, float *b, int *c) {
          if (c[threadIdx.x] & 1)
            a[threadIdx.x] = 1;
          else
            b[threadIdx.x] = 2;
        }
        """;
    String buffer = Bench.buffer("i32", 64, "random");
    DivergenceResult result =
        Bench.of(folder, "k.cu", source, Bench.launch("merged", "1", "64", buffer, buffer, buffer))
            .run();
    assertThat(at(result, 3).getFirst().reason())
        .endsWith("a switch with 3 ways, starting at lines 4, 6, 7.");
    assertThat(result.findings())
        .extracting(hazard -> hazard.kind().label(), DivergenceResult.Hazard::line)
        .containsExactly(tuple("indirect-call", 10), tuple("scattered", 10));
    assertThat(result.headline()).endsWith("0 did (simulated). 2 kernels have no launch.");
  }
}
