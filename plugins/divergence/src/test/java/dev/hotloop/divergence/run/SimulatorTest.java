package dev.hotloop.divergence.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.job.Job;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.study.DivergeRequest;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.testing.Bench;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatorTest {
  @TempDir Path folder;

  private int[] output(String source, String grid, String block, int count, String... more) {
    String[] arguments =
        Stream.concat(Stream.of(Bench.buffer("i32", count, "zero")), Stream.of(more))
            .toArray(String[]::new);
    var runs = new ArrayList<Survey.Run>();
    Bench.of(folder, "k.cu", source, Bench.launch("k", grid, block, arguments))
        .survey(
            0,
            (_, survey) ->
                runs.addAll(survey.simulate(new Simulator.Mode(false, false), Job.silent())));
    return Bench.ints(runs.getFirst().profile().contents().getFirst());
  }

  @Test
  void countsExecutionsDivergencesAndLanesAndRanksByWaste() {
    String source =
        """
        __global__ void k(volatile int *out, int n) {
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i >= n) return;
          __syncwarp();
          if (i % 4 == 0) {
            for (int j = 0; j < 20; j++) out[i] += j;
          }
        }
        """;
    DivergenceResult result =
        Bench.of(
                folder,
                "k.cu",
                source,
                Bench.launch("k", "4", "64", Bench.buffer("i32", 256, "zero"), "i32 = 200"))
            .run();
    assertThat(result.provenance()).isEqualTo(Provenance.SIMULATED);
    assertThat(result.branches())
        .extracting(
            DivergenceResult.Branch::line,
            DivergenceResult.Branch::executions,
            DivergenceResult.Branch::divergences,
            DivergenceResult.Branch::activeLanes)
        .containsExactly(tuple(5, 7L, 7L, 200.0 / 7), tuple(3, 8L, 1L, 32.0));
    assertThat(result.branches().getFirst().samples())
        .allMatch(sample ->
            ((sample.taken() ^ (sample.taken() >> 1)) & 1) != 0
                && Long.bitCount(sample.active()) % 8 == 0);
  }

  @Test
  void warpsWorkTogetherThroughShufflesBarriersAndAtomics() {
    String source =
        """
        __global__ void k(int *out, const int *in) {
          __shared__ int partial[4];
          int v = in[blockIdx.x * 128 + threadIdx.x];
          int odd = __syncthreads_count(v & 1);
          unsigned low = __ballot_sync(~0u, v % 32 < 3);
          for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
          if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = v;
          __syncthreads();
          if (threadIdx.x < 4) atomicAdd(out, partial[3 - threadIdx.x]);
          atomicMax(out + 1, odd);
          atomicOr(out + 2, low);
        }
        """;
    assertThat(output(source, "8", "128", 3, Bench.buffer("i32", 1024, "index")))
        .containsExactly(1023 * 1024 / 2, 64, 7);
  }

  @Test
  void knowsWhatTheOptimiserMakesAndVectorsAndStructsByValue() {
    String source =
        """
        struct Pair { char tag; double weight; int4 more; };
        struct Big { int words[40]; };
        __device__ __noinline__ int sum(Big big, int at) { big.words[0] += 5; return big.words[at] + big.words[0]; }
        __device__ __noinline__ int depth(int n) { return n < 2 ? n : depth(n - 1) + depth(n - 2); }
        __global__ void k(int *__restrict__ out, unsigned u, Pair pair, const Big *__restrict__ big) {
          out[0] = (u << 8) | (u >> 24);
          out[1] = __builtin_bswap32(u);
          out[2] = max((int)u, 7) - min(u, 7u);
          out[3] = pair.tag + pair.weight + pair.more.w;
          Big copy = big[threadIdx.x];
          out[4] = sum(copy, u & 7) + copy.words[0];
          out[5] = sqrtf(u & 255) * 1000 + expf(pair.tag);
          out[6] = depth(u & 15);
          ((int4 *)out)[2] = make_int4(__popc(u), __clz(u), __brev(u), __float_as_int(pair.tag));
        }
        """;
    assertThat(
            output(
                source,
                "1",
                "1",
                12,
                "u32 = 0x01020304",
                "i8 = 1",
                "f64 = 2.5",
                "i32 = 0",
                "i32 = 0",
                "i32 = 0",
                "i32 = 40",
                Bench.buffer("i32", 40, "index")))
        .containsExactly(
            0x02030401,
            0x04030201,
            0x01020304 - 7,
            43,
            9,
            2002,
            3,
            0,
            5,
            7,
            0x20c04080,
            0x3f800000);
  }

  @Test
  void aLaunchSetsVariablesAndDynamicSharedMemory() {
    String source =
        """
        __constant__ int table[4];
        __global__ void k(int *out) {
          extern __shared__ int turned[];
          turned[threadIdx.x] = table[threadIdx.x];
          __syncthreads();
          out[threadIdx.x] = turned[3 - threadIdx.x];
        }
        """;
    String tables =
        Bench.launch("k", "1", "4", Bench.buffer("i32", 4, "zero"))
            + "shared = 16\nsymbols = { table = { buffer = \"i32\", values = [5, 6, 7, 8] } }\n";
    Path buffers = folder.resolve("buffers");
    Bench.of(folder, "k.cu", source, tables)
        .study(
            new DivergeRequest(
                Survey.Settings.DEFAULT, null, false, false, null, false, null, buffers));
    assertThat(buffers.resolve("k.out.bin"))
        .hasBinaryContent(new byte[] {8, 0, 0, 0, 7, 0, 0, 0, 6, 0, 0, 0, 5, 0, 0, 0});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          out[threadIdx.x + 1] = 1;                     | PROGRAM_FAILED | thread 63 of block 0 writes out of bounds: 4 bytes at offset 256 of `out`
          __shared__ int s[8]; s[out[0]] = 1; out[0] = s[out[1] - 1]; | PROGRAM_FAILED | reads out of bounds: 4 bytes at offset -4 of `s`
          while (out[0] == 0) out[1]++;                 | PROGRAM_FAILED | may never end
          out[0] = elsewhere(out[1]);                   | BAD_INPUT      | the function `elsewhere`
          asm volatile("pmevent 1;");                   | BAD_INPUT      | inline assembly
          """)
  void aKernelThatCannotGoOnIsNamedWithItsLine(
      String statement, HotloopException.Kind kind, String message) {
    String source =
        "__device__ int elsewhere(int);\n__global__ void k(volatile int *out) {\n"
            + statement
            + "\n}\n";
    Bench bench =
        Bench.of(
            folder,
            "k.cu",
            source,
            Bench.launch("k", "1", "64", Bench.buffer("i32", 64, "zero")) + "limit = 100000\n");
    assertThatThrownBy(bench::run)
        .isInstanceOfSatisfying(
            HotloopException.class, failure -> assertThat(failure.kind()).isEqualTo(kind))
        .hasMessageStartingWith("k.cu:3: in k")
        .hasMessageContaining(message);
  }
}
