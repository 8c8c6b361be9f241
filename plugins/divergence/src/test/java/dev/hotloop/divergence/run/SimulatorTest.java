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
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatorTest {
  @TempDir Path folder;

  private int[] output(String source, String grid, String block, int count, String... more) {
    return outputOf("k.cu", "", source, grid, block, count, more);
  }

  private int[] outputOf(
      String file,
      String flags,
      String source,
      String grid,
      String block,
      int count,
      String... more) {
    String[] arguments =
        Stream.concat(Stream.of(Bench.buffer("i32", count, "zero")), Stream.of(more))
            .toArray(String[]::new);
    var runs = new ArrayList<Survey.Run>();
    Bench.of(
            folder,
            file,
            source,
            "flags = [" + flags + "]\n" + Bench.launch("k", grid, block, arguments))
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
          out[0] = clock64();                           | BAD_INPUT      | the function `clock64`
          out[0] = __isShared((int *)(long)out[1]);     | BAD_INPUT      | the function `llvm.nvvm.isspacep.shared`
          while (atomicCAS((int *)out, 0, 1)) {} out[0] = 0; | PROGRAM_FAILED | thread 1 of block 0 is still running
          while (__ldcv((int *)out) == 0) {}            | PROGRAM_FAILED | may never end
          while (__ldcg((int4 *)out).y == 0) {}         | PROGRAM_FAILED | may never end
          if (threadIdx.x & 1) out[0] = __shfl_xor_sync(~0u, 1, 1); else if (!out[2]) out[1] = __shfl_xor_sync(~0u, 2, 1); | PROGRAM_FAILED | another path names it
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

  @Test
  void aKernelThatAnotherCallsHasItsOwnCopyOfAStruct() {
    String source =
        """
        typedef struct { int n, pad[7]; } P;
        __attribute__((noinline)) __kernel void inner(__global int *out, P p) {
          if (p.n > 1) out[get_global_id(0)] = 1;
        }
        __kernel void k(__global int *out) { P p = {get_local_id(0)}; inner(out, p); }
        """;
    assertThat(outputOf("k.cl", "", source, "1", "4", 4)).containsExactly(0, 0, 1, 1);
  }

  @Test
  void groupsAndReductionsLeaveOutLanesThatHaveReturned() {
    String source =
        """
        #include <cooperative_groups/reduce.h>
        #include <cuComplex.h>
        namespace cg = cooperative_groups;
        __global__ void k(int *out) {
          int t = cg::this_grid().thread_rank(), same;
          out[0] = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), t, cg::plus<int>());
          if (t % 3 != 1) return;
          out[1] = __reduce_add_sync(~0u, t);
          out[2] = __reduce_min_sync(~0u, t - 9);
          out[3] = __reduce_min_sync(~0u, t - 9u);
          out[4] = __reduce_or_sync(t < 16 ? 0xffff : 0xffff0000, t & 3 ? 0 : t);
          cg::coalesced_group g = cg::coalesced_threads();
          out[5] = g.shfl(t, 2) + 100 * g.thread_rank();
          out[6] = cg::reduce(g, t, cg::plus<int>());
          out[7] = g.ballot(t < 8);
          __match_all_sync(~0u, t / 64, &same);
          __stcg((int2 *)out + 4, make_int2(same, ilogbf(t * NAN)));
          out[10] = rintf(cuCimagf(cuCdivf(make_cuComplex(-5, 10), make_cuComplex(1, 2))));
          out[11] = __fdividef(t, 2) * rsqrtf(t - 27);
        }
        """;
    assertThat(outputOf("k.cu", "\"-arch=sm_80\"", source, "1", "32", 12))
        .containsExactly(496, 176, -8, 1, 28, 1007, 176, 7, 1, Integer.MIN_VALUE, 4, 7);
  }

  @Test
  void knowsTheLibraryOfOpenClAndItsEdges() {
    String source =
        """
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        __kernel void k(__global int *out, __global const int *in, float zero) {
          __local int odd[4];
          event_t copied = async_work_group_strided_copy(odd, in + 1, 4, 2, 0);
          wait_group_events(1, &copied);
          async_work_group_copy(out, odd + 2, 2, 0);
          atomic_fetch_add_explicit((__global atomic_int *)out + 2, get_local_linear_id(), memory_order_relaxed);
          atomic_fetch_max((__global atomic_int *)out + 3, get_global_linear_id());
          atomic_store((__global atomic_int *)out + 4, atomic_load((__global atomic_int *)in + 6));
          float one = zero + 1, whole;
          vstore_half_rtp(one + 1e-5f, 10, (__global half *)out);
          half h = vload_half(10, (__global half *)out);
          out[6] = (h + h) * 1024;
          out[7] = shuffle2(vload2(0, in), vload2(2, in), (uint2)(in[7], 0)).x;
          out[8] = signbit(-zero) + rootn(-8 * one, 3);
          out[9] = mad_sat(in[2], INT_MAX, -5);
          out[10] = as_int(nextafter(one, zero));
          int exponent;
          out[11] = 100 * frexp(12 * one, &exponent) + exponent;
          out[12] = ilogb(zero);
          out[13] = ilogb(one / zero);
          out[14] = isnan(powr(-one, 2 * one)) + isnan(powr(zero, zero));
          out[15] = as_int(fract(one / zero, &whole));
          out[16] = normalize((float2)(-one / zero, one)).x;
        }
        """;
    assertThat(
            outputOf(
                "k.cl", "", source, "2", "1, 3", 17, Bench.buffer("i32", 8, "index"), "f32 = 0.0"))
        .containsExactly(
            5,
            7,
            6,
            5,
            6,
            0x3c01,
            2050,
            5,
            -1,
            Integer.MAX_VALUE,
            0x3f7fffff,
            79,
            Integer.MIN_VALUE,
            Integer.MAX_VALUE,
            2,
            0,
            -1);
  }

  @Test
  void aRoutineCountsAsItsTypicalLength() {
    var lengths =
        new TreeMap<>(
            Map.of(
                "float: a / b",
                8,
                "float: __fdividef(a, b)",
                2,
                "float: rsqrtf(a)",
                8,
                "double: sqrt(a)",
                16,
                "float: sinf(a)",
                24,
                "float: __expf(a)",
                2,
                "double: pow(a, b)",
                128,
                "int: a % 7",
                3,
                "int: a / b",
                20,
                "long: a / b",
                40));
    var source = new StringBuilder();
    var launches = new StringBuilder();
    var expected = new ArrayList<Tuple>();
    lengths.forEach((operation, length) -> {
      String name = "k" + expected.size();
      source.append(
          "__global__ void %1$s(%2$s *p) { %2$s a = p[0], b = p[1]; p[2] = %3$s; p[3] = b; }\n"
              .formatted(
                  name, operation.replaceFirst(":.*", ""), operation.replaceFirst(".*:", "")));
      launches.append(Bench.launch(name, "1", "1", "buffer = \"i32\", count = 8, values = [1]"));
      // Two loads, two stores and the return.
      expected.add(tuple(name, length + 5L));
    });
    assertThat(Bench.of(folder, "k.cu", source.toString(), launches.toString()).run().launches())
        .extracting(DivergenceResult.Launch::kernel, DivergenceResult.Launch::issued)
        .containsExactlyInAnyOrderElementsOf(expected);
  }
}
