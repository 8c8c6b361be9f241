package dev.hotloop.tuning.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeatureReaderTest {
  private static final Toolchain TOOLCHAIN = Toolchain.discover();
  private static final FeatureReader READER = new FeatureReader(TOOLCHAIN);
  private static final String PLAIN = "-fno-vectorize -fno-slp-vectorize -fno-unroll-loops";
  private static final String UNROLLED =
      "-fno-vectorize -fno-slp-vectorize -mllvm -unroll-runtime -mllvm -unroll-count=4";
  private static final String TILED = PLAIN + " -mllvm -polly -mllvm -polly-process-unprofitable";

  @TempDir Path folder;

  @AfterAll
  static void close() {
    READER.close();
  }

  @Test
  void countsTheIterationsOfATriangle() throws IOException {
    Features features =
        read(
            "float a[300][300]; void f() { for (int i = 0; i < 300; i++) for (int j = 0; j <= i; j++) a[i][j] *= 3; }",
            PLAIN);
    assertThat(count(features, "scalar-float-ops")).isCloseTo(300 * 301 / 2.0, withinPercentage(3));
  }

  @Test
  void countsLoopsThatDoubleAndPassesArgumentsToCalls() throws IOException {
    Features features =
        read(
            """
            float a[5000];
            __attribute__((noinline)) void scale(int n) { for (int i = 0; i < n; i++) a[i] *= 3; }
            int main() { for (int n = 1; n < 5000; n *= 2) scale(n); }
            """,
            PLAIN);
    assertThat(count(features, "scalar-float-ops")).isCloseTo(8191, withinPercentage(1));
  }

  @Test
  void findsTheSameWorkInEveryVariantOfALoopNest() throws IOException {
    String source =
        """
        void f(int n, double a[][n], double b[][n], double c[][n]) {
          for (int i = 0; i < n; i++)
            for (int k = 0; k < n; k++)
              for (int j = 0; j <= i; j++) a[i][j] += b[k][j] / c[k][j];
        }
        """;
    double divisions = 520.0 * 520 * 521 / 2;
    for (String flags : List.of(PLAIN, UNROLLED, TILED)) {
      assertThat(count(read(source, flags), "divisions"))
          .as(flags)
          .isCloseTo(divisions, withinPercentage(20));
    }
    assertThat(read(source, TILED).get("loop-depth")).isGreaterThan(4.5f);
    Features vectorised = read(source, "");
    assertThat(vectorised.get("in-vectorised-loops")).isGreaterThan(0.8f);
    assertThat(count(vectorised, "divisions")).isCloseTo(divisions / 4, withinPercentage(20));
  }

  @Test
  void findsTheSameWorkWhereBoundsAreData() throws IOException {
    String source =
        """
        void f(int n, int *row, double *restrict y, double *x) {
          for (int i = 0; i < n; i++) for (int k = row[i]; k < row[i + 1]; k++) y[k] /= x[k];
        }
        """;
    assertThat(count(read(source, UNROLLED), "divisions"))
        .isCloseTo(count(read(source, PLAIN), "divisions"), withinPercentage(5));
  }

  @Test
  void tellsStridesApartAndSeesTilesFit() throws IOException {
    String nest =
        "double a[1024][1024]; int p[1024]; void f() { for (int i = 0; i < 1024; i++) for (int j = 0; j < 1024; j++) %s *= 3; }";
    double elements = 1024 * 1024;
    Features rows = read(nest.formatted("a[i][j]"), PLAIN);
    Features columns = read(nest.formatted("a[j][i]"), PLAIN);
    assertThat(count(rows, "sequential-accesses")).isCloseTo(2 * elements, withinPercentage(1));
    assertThat(misses(rows, "l1-regular-misses")).isCloseTo(elements / 8, withinPercentage(2));
    assertThat(count(columns, "aligned-stride-accesses"))
        .isCloseTo(2 * elements, withinPercentage(1));
    assertThat(misses(columns, "l1-irregular-misses")).isCloseTo(elements, withinPercentage(2));
    assertThat(count(read(nest.formatted("a[i][p[j]]"), PLAIN), "scattered-accesses"))
        .isCloseTo(2 * elements, withinPercentage(1));
    assertThat(read(nest.formatted("a[j][i]"), TILED).get("log-cycles"))
        .isLessThan(columns.get("log-cycles") - 1);
  }

  @Test
  void seesThatASumWaitsForItself() throws IOException {
    String sum =
        "float f(float *a) { float s = 0; for (int i = 0; i < 4000; i++) s += a[i]; return s; }";
    Features ordered = read(sum, "");
    assertThat(ordered.get("latency-share") * Math.exp(ordered.get("log-cycles")))
        .isCloseTo(3 * 4000, withinPercentage(5));
    Features reordered = read(sum, "-ffast-math");
    // Four accumulators of eight lanes each.
    assertThat(reordered.get("latency-share") * Math.exp(reordered.get("log-cycles")))
        .isCloseTo(3 * 4000 / 32.0, withinPercentage(20));
  }

  @Test
  void followsACounterThatIsPackedIntoAVector() throws IOException {
    Path module =
        Files.writeString(
            folder.resolve("packed.ll"),
            """
            define void @f() {
              br label %loop
            loop:
              %pair = phi <2 x i32> [<i32 7, i32 100>, %0], [%packed, %loop]
              %i = extractelement <2 x i32> %pair, i64 1
              %next = add i32 %i, 1
              %packed = insertelement <2 x i32> %pair, i32 %next, i64 1
              %done = icmp eq i32 %next, 1000
              br i1 %done, label %end, label %loop
            end:
              ret void
            }
            """);
    assertThat(count(READER.read(module, null, Hotness.UNKNOWN, Job.silent()), "iterations"))
        .isCloseTo(900, withinPercentage(1));
  }

  @Test
  void aimsAtTheHotFunctionEvenOnceItIsInlined() throws IOException {
    String source =
        """
        static void hot(float *a) { for (int i = 0; i < 1000; i++) a[i] /= 3; }
        void entry(float *a) { hot(a); }
        void cold(int *a) { for (int i = 0; i < 100000000; i++) a[i] ^= i; }
        """;
    var hotness = new Hotness(Map.of("hot", 0.9, "in_another_file", 0.1));
    for (String flags : List.of(PLAIN, PLAIN + " -fno-inline")) {
      Features features =
          READER.read(
              compile(source, flags), folder.resolve("remarks.yaml"), hotness, Job.silent());
      assertThat(count(features, "divisions")).isCloseTo(1000, withinPercentage(1));
      assertThat(features.get("log-cycles")).isLessThan(10);
      assertThat(features.get("remarks-inlined"))
          .isCloseTo(flags.equals(PLAIN) ? (float) Math.log(2) : 0, within(1e-6f));
    }
  }

  @Test
  void reachesTheKernelPastChecksOfTheInput() throws IOException {
    Features features =
        read(
            """
            int atoi(const char *), prepare(float *);
            float a[9999];
            int main(int argc, char **argv) {
              if (argc != 2 || prepare(a)) return 1;
              for (int i = 0, n = atoi(argv[1]); i < n; i++) a[i] /= 3;
            }
            """,
            PLAIN);
    assertThat(count(features, "divisions")).isCloseTo(520, withinPercentage(1));
  }

  @Test
  void givesFiniteValuesForOddPrograms() throws IOException {
    String deep = "for (long i = 0; i < n * n * n; i++) ".repeat(36);
    for (String source :
        List.of(
            "",
            "volatile int v; int main() { for (;;) v++; }",
            "volatile int v; void f() { if (v) goto b; a: v++; b: v--; if (v > 3) goto a; if (v) goto b; }",
            "int g(int); int f(int n) { return n < 2 ? n : f(n - 1) * g(n - 2); } int g(int n) { return f(n / 2) + 1; }",
            "void f(char *p) { static void *t[] = {&&a, &&b, &&c}; a: goto *t[*p++]; b: p++; goto *t[*p]; c: __asm__(\"nop\"); }",
            "volatile __int128 v; void f(long n) { " + deep + "v += v / n; }")) {
      float[] values = read(source, PLAIN).values();
      assertThat(values).hasSize(Features.NAMES.size());
      for (float value : values) {
        assertThat(value).as(source).isBetween(-100f, 100f);
      }
    }
  }

  @Test
  void refusesDamagedBitcode() throws IOException {
    Path damaged =
        Files.write(folder.resolve("bad.bc"), new byte[] {'B', 'C', (byte) 0xC0, (byte) 0xDE, 1});
    assertThatThrownBy(() -> READER.read(damaged, null, Hotness.UNKNOWN, Job.silent()))
        .isInstanceOf(HotloopException.class)
        .hasMessageContaining("damaged bitcode");
  }

  /** Undoes the scaling of a feature that counts events in 20 cycles. */
  private static double count(Features features, String name) {
    return Math.expm1(features.get(name)) / 20 * Math.exp(features.get("log-cycles"));
  }

  private static double misses(Features features, String name) {
    return count(features, name) / 5;
  }

  private Features read(String source, String flags) throws IOException {
    return READER.read(compile(source, flags), null, Hotness.UNKNOWN, Job.silent());
  }

  private Path compile(String source, String flags) throws IOException {
    Files.writeString(folder.resolve("unit.c"), source);
    String arguments =
        "--target=x86_64-linux-gnu -O3 -mavx2 -c -emit-llvm -foptimization-record-file=remarks.yaml unit.c "
            + flags;
    var result =
        Processes.run(
            TOOLCHAIN.command(Tool.CLANG, arguments.strip().split(" ")).in(folder), Job.silent());
    assertThat(result.succeeded()).as(result.evidence()).isTrue();
    return folder.resolve("unit.bc");
  }
}
