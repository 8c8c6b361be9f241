package dev.hotloop.divergence.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.io.SourceText;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.study.DivergeRequest;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.testing.Bench;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuserTest {
  /** Line 4 splits by `mask`; each arm then has a loop and a branch of its own, and EXTRA. */
  private static final String ARMS =
      """
      __global__ void k(float *out, const float *a, const float *b, int *count, int mask, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        float v = a[i];
        if (i & mask) {
          for (int j = 0; j < n; j++) v = v * a[j] + sqrtf(v + 1);
          EXTRA
          if (v > 2) out[i] = v / 3;
        } else {
          for (int j = 0; j < n; j++) v = v * b[j] + sqrtf(v + 2);
          EXTRA
          if (v > 3) out[i + 256] = v / 5;
        }
      }
      """;

  @TempDir Path folder;

  private static String launch(int mask) {
    return Bench.launch(
        "k",
        "2",
        "128",
        Bench.buffer("f32", 512, "zero"),
        Bench.buffer("f32", 256, "random"),
        Bench.buffer("f32", 256, "random"),
        Bench.buffer("i32", 256, "zero"),
        "i32 = " + mask,
        "i32 = 21");
  }

  private static DivergenceResult.Fusion atLine4(DivergenceResult result) {
    return result.fusions().stream().filter(fusion -> fusion.line() == 4).findFirst().orElseThrow();
  }

  @Test
  void armsWithLoopsAreFusedAndTheExportIssuesWhatWasSaid() {
    Path export = folder.resolve("export");
    DivergenceResult result =
        Bench.of(folder, "k.cu", ARMS.replace("EXTRA", ""), launch(1))
            .study(
                new DivergeRequest(
                    Survey.Settings.DEFAULT, null, false, true, null, false, export, null))
            .result();
    assertThat(atLine4(result).status()).isEqualTo(Decision.Status.FUSED);
    DivergenceResult.Change change = result.launches().getFirst().fused();
    assertThat(change.cut()).isGreaterThan(0.3);
    assertThat(export.resolve("k.fused.ptx"))
        .content()
        .contains(".entry _Z1kPfPKfS1_Piii")
        .doesNotContain("debug");

    String fused = String.join("\n", SourceText.lines(export.resolve("k.fused.ll")));
    assertThat(
            Bench.of(folder.resolve("again"), "k.ll", fused, launch(1))
                .run()
                .launches()
                .getFirst()
                .issued())
        .isEqualTo(change.after());
  }

  @Test
  void aBranchThatNeverDivergesInTheLaunchIsLeftAlone() {
    DivergenceResult result =
        Bench.of(folder, "k.cu", ARMS.replace("EXTRA", ""), launch(32)).fuse();
    assertThat(atLine4(result).status().isKept()).isFalse();
    assertThat(result.launches().getFirst().fused()).isNull();
  }

  @Test
  void withoutALaunchAFusionIsCalledUnchecked() {
    assertThat(atLine4(Bench.of(folder, "k.cu", ARMS.replace("EXTRA", ""), "").fuse()).status())
        .isEqualTo(Decision.Status.UNCHECKED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          __syncthreads();                           | a barrier
          v += __shfl_xor_sync(__activemask(), v, 2); | a vote
          v += __shfl_xor_sync(~0u, v, 2);           | a shuffle
          v += __ballot_sync(~0u, v > 1);            | a vote
          v += atomicAdd(count, 1);                  | an atomic
          v += *(volatile int *)count;               | a volatile
          """)
  void armsInWhichLanesWorkTogetherAreRefused(String extra, String obstacle) {
    DivergenceResult.Fusion fusion =
        atLine4(Bench.of(folder, "k.cu", ARMS.replace("EXTRA", extra), "").fuse());
    assertThat(fusion.status()).isEqualTo(Decision.Status.REFUSED);
    assertThat(fusion.reason()).contains(obstacle).containsPattern("line (6|10)");
  }

  @Test
  void aFusionThatChangesTheBuffersOfARacyKernelIsTakenBack() {
    String racing = "count[i] = v; v += count[i ^ 1];";
    DivergenceResult.Fusion fusion =
        atLine4(Bench.of(folder, "k.cu", ARMS.replace("EXTRA", racing), launch(1)).fuse());
    assertThat(fusion.status()).isEqualTo(Decision.Status.REJECTED);
    assertThat(fusion.reason()).contains("other bytes");
  }

  @Test
  void aChainOfThreeArmsIsFusedFromTheInside() {
    String source =
        """
        #define WORK(p, c) { float v = p[i]; v = (v * v + c) / (v + 7); v = v * (v - c) / (v + 9); v = sqrtf(v * v + 1) / v; p[i] = v * v + v; }
        __global__ void k(float *a, float *b, float *c) {
          int i = threadIdx.x;
          if (i % 3 == 0) { WORK(a, 1) a[i + 32] = 1; }
          else if (i % 3 == 1) { WORK(b, 2) }
          else { WORK(c, 3) c[i + 33] = 2; c[i + 66] = 3; }
        }
        """;
    String buffer = Bench.buffer("f32", 128, "random");
    DivergenceResult result =
        Bench.of(folder, "k.cu", source, Bench.launch("k", "1", "32", buffer, buffer, buffer))
            .fuse();
    assertThat(result.launches().getFirst().fused().cut()).isGreaterThan(0.2);
  }

  @Test
  void theTwoLargestWaysOfASwitchArePairedAndALongRoutinePaysForItsSelects() {
    String source =
        """
        #define WORK(p) p[t] = sinf(p[t] * p[t + 32]) / p[t + 64] + expf(p[t + 96])
        __global__ void cases(float *a, float *b, int *c) {
          int t = threadIdx.x;
          switch (t % 4) {
            case 0: WORK(a); break;
            case 1: WORK(b); break;
            case 2: c[t + 32] = c[t]; break;
            default: c[t] = 0;
          }
        }
        __global__ void power(float *a, float *b, int *c) {
          int t = threadIdx.x;
          float x = a[t], y = b[t];
          if (t & 1) a[t] = powf(x, y); else c[t] = powf(y + 1, x) * 9;
        }
        """;
    String buffer = Bench.buffer("f32", 128, "random");
    String launches =
        Bench.launch("cases", "1", "32", buffer, buffer, buffer)
            + Bench.launch("power", "1", "32", buffer, buffer, buffer);
    assertThat(Bench.of(folder, "k.cu", source, launches).fuse().launches())
        .hasSize(2)
        .allSatisfy(launch -> assertThat(launch.fused().cut()).isGreaterThan(0.25));
  }
}
