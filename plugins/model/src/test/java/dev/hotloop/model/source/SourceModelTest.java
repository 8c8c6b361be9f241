package dev.hotloop.model.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.analysis.Simulator;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.study.ModelRequest;
import dev.hotloop.model.study.ModelResult;
import dev.hotloop.model.study.Modeller;
import dev.hotloop.model.study.Study;
import dev.hotloop.model.testing.Models;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceModelTest {
  @TempDir Path folder;

  private Study of(String name, String source, String function) {
    return Models.study(
        TestProjects.write(folder.resolve(name), source), function, Map.of(), false);
  }

  private static double time(Study study, Object... settings) {
    return study.predictor().time(Models.values(study, settings));
  }

  private static String limit(Study study, Object... settings) {
    return study.predictor().bottleneck(Models.values(study, settings));
  }

  private static double flops(Study study, Object... settings) {
    return study
        .predictor()
        .compiled()
        .value(study.counts().getFirst(), Models.values(study, settings));
  }

  @Test
  void theSamplesShowWhatStopsThemScaling() {
    Function<String, Study> sample =
        function -> Models.study(Models.sample(folder), function, Map.of(), false);
    Study histogram = sample.apply("histogram");
    assertThat(time(histogram, "n", 1e6, "P", 16)).isGreaterThan(time(histogram, "n", 1e6, "P", 1));
    assertThat(histogram.result().bottleneck())
        .isEqualTo("the lock of the critical section at line 8");

    Study triad = sample.apply("triad");
    assertThat(time(triad, "n", 1e8, "P", 32)).isCloseTo(32 * 1e8 / 4e10, withinPercentage(1));
    assertThat(triad.result().bottleneck()).isEqualTo("memory bandwidth");
    assertThat(triad.result().saturation()).isEqualTo(4);
    assertThat(limit(triad, "n", 1e5, "P", 2)).isEqualTo("the cores");

    Study block = sample.apply("lu_block");
    Study cyclic = sample.apply("lu_cyclic");
    // Each of the 45 rows that are updated has one end beside another thread's row, and the busier
    // thread has 25.
    assertThat(time(cyclic, "n", 10, "P", 2, "t_border", 1)).isCloseTo(25 / 2.0, within(1e-3));
    assertThat(time(block, "n", 800, "P", 8, "cycles_9", 2))
        .isGreaterThan(1.3 * time(cyclic, "n", 800, "P", 8, "cycles_9", 2));
    for (Study lu : List.of(block, cyclic)) {
      assertThat(flops(lu, "n", 10, "P", 3)).isCloseTo(2 * 285 + 45, within(1e-6));
      double[] values = Models.values(lu, "n", 100, "P", 8);
      Compiled compiled = lu.predictor().compiled();
      assertThat(Simulator.time(compiled.model(), values, Job.silent()))
          .isBetween(
              0.999999 * Models.time(compiled, Compiled.Bound.LOWER, values),
              1.000001 * Models.time(compiled, Compiled.Bound.UPPER, values));
    }
  }

  @Test
  void schedulesDivideATriangleAsTheRuntimeDoes() {
    String source =
        Stream.of("static", "static, 1", "dynamic", "guided", "static, CHUNK")
            .map(schedule ->
                "void f%d(double *a, int n) {\n#pragma omp parallel for schedule(%s)\nfor (int i = 0; i < n; i++) for (int j = 0; j <= i; j++) a[i] = a[i] / 3 + j;\n}\n"
                    .formatted(schedule.hashCode() & 0xFFFF, schedule))
            .collect(Collectors.joining("", "#define CHUNK 250\n", ""));
    Map.of(
            "static",
            16 / 7.0,
            "static, 1",
            4.0,
            "dynamic",
            4.0,
            "guided",
            4.0,
            "static, CHUNK",
            64 / 22.0)
        .forEach((schedule, speedup) -> {
          Study study = of("k.c", source, "f" + (schedule.hashCode() & 0xFFFF));
          assertThat(time(study, "n", 2000, "P", 1) / time(study, "n", 2000, "P", 4))
              .as(schedule)
              .isCloseTo(speedup, withinPercentage(4));
          assertThat(flops(study, "n", 1001, "P", 3))
              .as(schedule)
              .isCloseTo(1001 * 1002, within(1e-3));
        });
  }

  @Test
  void iterationsThatAreDealtRoundPayForTheLinesThatTheyShare() {
    Map<String, Double> bordersOfEach =
        Map.of("static", 0.0, "static, 1", 1 / 8.0, "static, 100", 0.01);
    bordersOfEach.forEach((schedule, borders) -> {
      Study study =
          of(
              "k.c",
              "void f(double *a, long n) {\n#pragma omp parallel for schedule(%s)\nfor (long i = 0; i < n; i++) a[i] += 1;\n}\n"
                  .formatted(schedule),
              "f");
      assertThat(time(study, "n", 4000, "P", 4, "t_border", 1) - time(study, "n", 4000, "P", 4))
          .as(schedule)
          .isCloseTo(1000 * borders, within(1e-6));
      assertThat(time(study, "n", 4000, "P", 1, "t_border", 1))
          .isEqualTo(time(study, "n", 4000, "P", 1));
    });
  }

  @Test
  void sectionsSinglesAtomicsAndReductionsEachLimitInTheirWay() {
    String source =
        """
        static double work(long n) { double s = 1; for (long i = 0; i < n; i++) s = s / 3 + 1; return s; }
        void sections(double *r, long n) {
        #pragma omp parallel sections
          {
            r[0] = work(n);
        #pragma omp section
            r[1] = work(3 * n);
          }
        }
        void amdahl(double *r, long n) {
          r[0] = work(n);
        #pragma omp parallel
          {
        #pragma omp single
            r[1] = work(n);
        #pragma omp for
            for (int i = 0; i < 8; i++) r[i] = work(n);
          }
        }
        void counted(double *r, long n) {
          double sum = 0;
        #pragma omp parallel for
          for (long i = 0; i < n; i++) {
        #pragma omp atomic
            sum += i;
          }
          *r = sum;
        }
        void reduced(double *r, long n) {
          double sum = 0;
        #pragma omp parallel for reduction(+ : sum) if (n > 1000)
          for (long i = 0; i < n; i++) sum += i;
          *r = sum;
        }
        """;
    BiFunction<Study, Double, Double> speedup =
        (study, n) -> time(study, "n", n, "P", 1) / time(study, "n", n, "P", 16);
    assertThat(speedup.apply(of("k.c", source, "sections"), 1e7))
        .isCloseTo(4 / 3.0, withinPercentage(1));
    assertThat(speedup.apply(of("k.c", source, "amdahl"), 1e7))
        .isCloseTo(10 / 3.0, withinPercentage(1));
    assertThat(of("k.c", source, "counted").result().bottleneck())
        .isEqualTo("the atomic update at line 24");
    Study reduced = of("k.c", source, "reduced");
    assertThat(speedup.apply(reduced, 1e8)).isCloseTo(16, withinPercentage(1));
    assertThat(speedup.apply(reduced, 1e3)).isCloseTo(1, withinPercentage(1));
  }

  @Test
  void loopsOfEveryUsualFormAreCounted() {
    String source =
        """
        #include <stdlib.h>
        struct Grid { int rows; double (*cell)[3]; };
        int width;
        void f(struct Grid *g, double *a, int n) {
          double *spare = malloc(n * sizeof *a);
          if (!spare) exit(1);
          for (int i = n; i-- > 0;) a[i] += 1;
          for (int i = n - 1; i >= 0; i -= 2) a[i] += 1;
          int k = 0;
          while (k < n) { a[k] += 1; k++; }
          for (double *p = a; p != a + n; ++p) *p += 1;
          for (int s = 1; s < n; s *= 2) a[s] += 1;
          for (int i = 0; i < g->rows; i++) for (int j = 0; j < width; j++) g->cell[i][2] += 1;
          for (int b = 0; b < n; b += 32) for (int i = b; i < (b + 32 < n ? b + 32 : n); i++) a[i] += 1;
          for (int i = 0; i < n; i++) { if (i % 4 != 1) continue; a[i] += 1; }
        }
        """;
    Study study = of("k.c", source, null);
    assertThat(study.result().unset()).containsExactlyInAnyOrder("n", "rows", "width");
    assertThat(flops(study, "n", 100, "rows", 7, "width", 5))
        .isCloseTo(100 + 50 + 100 + 100 + 7 + 35 + 100 + 25, within(1e-9));
    assertThat(study.result().unmodelled()).isEmpty();
  }

  @Test
  void aVectorisedLoopIsPricedByItsVectorBodyHoweverItIsLaidOut() {
    Function<String, Double> cycles =
        gap ->
            of(
                    "k.c",
                    "void f(double *restrict a, double *restrict b, int k, int n) {\nfor (int j = k + 1; j < n; j++)"
                        + gap
                        + "a[j] -= 3 * b[j];\n}\n",
                    "f")
                .result()
                .parameters()
                .stream()
                .filter(each -> each.name().equals("cycles_2"))
                .findFirst()
                .orElseThrow()
                .value();
    assertThat(cycles.apply("\n")).isEqualTo(cycles.apply(" "));
  }

  @Test
  void aRunThatIsQuickerThanItsTransfersBoundsTheArithmetic() {
    Path file =
        TestProjects.write(
            folder.resolve("k.c"),
            "void f(double *a, int n) { for (int i = 0; i < n; i++) a[i] = a[i] * 3 + 1; }\nstatic double a[1 << 16];\nint main(void) { f(a, 1 << 16); return a[5] != 1; }\n");
    // On this machine either alone would take far longer than the run.
    TestProjects.write(
        folder.resolve("slow.pam"),
        SourceText.lines(Models.machine(folder)).stream()
            .map(line ->
                line.replace("t_cycle = 1e-9", "t_cycle = 2e-4")
                    .replace("l2_bandwidth = 5e10", "l2_bandwidth = 1e6"))
            .collect(Collectors.joining("\n")));
    try (Workspace workspace = Models.open(file)) {
      Study study =
          Modeller.study(
              workspace,
              new ModelRequest("f", Map.of(), folder.resolve("slow.pam"), true, false),
              Job.silent());
      assertThat(time(study, "P", 1))
          .isCloseTo(time(study, "P", 1, "cycles_1", 0), withinPercentage(1));
    }
  }

  @Test
  void aTransposedReadCostsMoreOnceItLeavesTheCache() {
    String source =
        """
        void copy(int n, double a[n][n], double b[n][n]) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] = b[i][j]; }
        void turn(int n, double a[n][n], double b[n][n]) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] = b[j][i]; }
        """;
    assertThat(time(of("k.c", source, "turn"), "n", 30_000))
        .isGreaterThan(2 * time(of("k.c", source, "copy"), "n", 30_000));
  }

  @Test
  void vectorsAndMethodsOfCxxAreRead() {
    String source =
        """
        #include <vector>
        struct Field {
          std::vector<double> v;
          double at(std::size_t i) const { return 2 * v[i]; }
        };
        void scale(Field &field, std::vector<double> &out) {
        #pragma omp parallel for
          for (std::size_t i = 0; i < out.size(); i++) out[i] = field.at(i);
        }
        """;
    Study study = of("k.cpp", source, null);
    assertThat(time(study, "out_size", 1e8, "P", 32))
        .isCloseTo(24 * 1e8 / 4e10, withinPercentage(1));
  }

  @Test
  void whatDependsOnDataIsNamedAndFilledInByARun() {
    String source =
        """
        #include <stdio.h>
        int limit = 40;
        int depth(int n) { return n < 2 ? 1 : depth(n / 2); }
        double rows(const int *start, const double *x, int n) {
          double sum = depth(n);
        #pragma omp parallel for reduction(+ : sum)
          for (int i = 0; i < n; i++)
            for (int j = start[i]; j < start[i + 1]; j++)
              if (x[j] > 2)
                for (int k = 0; k < limit; k++) sum += x[j] / (k + 1);
          puts("done");
          return sum;
        }
        int main(void) {
          static int start[101];
          static double x[800];
          for (int i = 0; i <= 100; i++) start[i] = 8 * i;
          for (int j = 0; j < 800; j++) x[j] = j % 4;
          return rows(start, x, 100) < 0;
        }
        """;
    ModelResult before = of("k.c", source, null).result();
    assertThat(before.unset()).containsExactlyInAnyOrder("P", "n", "trips_8", "limit");
    assertThat(before.time()).isNull();
    assertThat(before.unmodelled())
        .extracting(SourceModel.Gap::line)
        .containsExactlyInAnyOrder(3, 11);

    assertThat(Models.study(folder.resolve("k.c"), "rows", Map.of(), true).result().parameters())
        .extracting(Parameter::name, Parameter::value)
        .contains(
            tuple("n", 100.0), tuple("trips_8", 8.0), tuple("odds_9", 0.25), tuple("limit", 40.0));
    assertThat(of("k.c", source, null).result().unset())
        .containsExactlyInAnyOrder("P", "n", "limit");
    assertThat(of("k.c", source.replace("> 2", "> 1"), null).result().unset()).contains("trips_8");
  }

  @Test
  void aRangeForHasItsContainersSizeAndIsSharedOut() {
    String source =
        """
        #include <vector>
        struct Body { double x, v; };
        double fixed[50];
        void scale(std::vector<double> &a) {
        #pragma omp parallel for
          for (auto &x : a) x *= 2;
        }
        using Bodies = std::vector<Body>;
        void move(Bodies &all) {
          for (Body &b : all) b.x += b.v;
          for (std::size_t i = 0; i < all.size(); i++) all[i].v *= 2;
          for (double &x : fixed) x += 1;
        }
        int main() { std::vector<double> a(700); scale(a); }
        """;
    Study scale = of("k.cpp", source, "scale");
    assertThat(flops(scale, "a_size", 1000, "P", 4)).isCloseTo(1000, within(1e-6));
    assertThat(time(scale, "a_size", 1e8, "P", 32)).isCloseTo(16 * 1e8 / 4e10, withinPercentage(1));
    assertThat(flops(of("k.cpp", source, "move"), "all_size", 100)).isCloseTo(250, within(1e-6));
    assertThat(Models.study(folder.resolve("k.cpp"), "scale", Map.of(), true).result().parameters())
        .extracting(Parameter::name, Parameter::value)
        .contains(tuple("a_size", 700.0));
  }

  @Test
  void whatACallSetsThroughAReferenceIsNotItsOldValue() {
    String source =
        """
        void ask(int &n);
        static void twice(int &n, int m) { n = 2 * m; }
        void f(double *x, int m) {
          int n = 0, k = 0;
          ask(n);
          twice(k, m);
          for (int i = 0; i < n + k; i++) x[i] *= 2;
        }
        """;
    assertThat(flops(of("k.cpp", source, "f"), "n", 100, "m", 7)).isCloseTo(114, within(1e-6));
  }

  @Test
  void loopsBeforeAnExitOrInATryAreCountedOrNamed() {
    String source =
        """
        extern "C" void exit(int);
        void f(double *x, int n) {
          if (x[0] > 1) { for (int i = 0; i < n; i++) x[i] *= 2; return; }
          if (x[1] > 1) { for (int i = 0; i < n; i++) x[i] *= 2; exit(0); }
          if (x[2] > 1) { try { for (int i = 0; i < n; i++) x[i] += x[0] * 2; } catch (...) {} }
          else exit(1);
        }
        """;
    Study study = of("k.cpp", source, "f");
    assertThat(flops(study, "n", 100, "odds_3", 0.25)).isCloseTo(25 + 150, within(1e-6));
    assertThat(study.result().unmodelled()).extracting(SourceModel.Gap::line).containsExactly(4);
  }

  @Test
  void aSwitchOnAKnownValueTakesItsCaseAndFallsThrough() {
    String source =
        """
        #define PASSES(k) for (int i = 0; i < k * n; i++) x[i] *= 2
        void f(double *x, int n, int mode) {
          switch (mode) {
          case 0: case 5: PASSES(1);
          case 1: { PASSES(10); break; }
          default: PASSES(100); break;
          case 2: PASSES(1000);
          }
        }
        """;
    Study study = of("k.c", source, "f");
    Map.of(0, 11, 5, 11, 1, 10, 3, 100, 2, 1000)
        .forEach((mode, passes) ->
            assertThat(flops(study, "n", 1, "mode", mode)).isCloseTo(passes, within(1e-6)));
  }

  @Test
  void threadsQueueForOneLockButNotForOneOfMany() {
    String source =
        """
        #include <omp.h>
        omp_lock_t locks[64];
        #define SUM(k) _Pragma("omp parallel for") for (int i = 0; i < n; i++) { omp_set_lock(&locks[k]); t[k] += i; omp_unset_lock(&locks[k]); }
        void one(double *t, int n) { SUM(0) }
        void many(double *t, int n) { SUM(i % 64) }
        """;
    Study one = of("k.c", source, "one");
    assertThat(limit(one, "n", 1e6, "P", 8)).isEqualTo("the lock that is set at line 4");
    assertThat(one.result().unmodelled()).isEmpty();
    assertThat(limit(of("k.c", source, "many"), "n", 1e6, "P", 8)).isEqualTo("the cores");
  }

  @Test
  void functionsOfOneNameAreToldApartByLine() {
    String source =
        """
        struct A { void step(double *x, int n) { for (int i = 0; i < n; i++) x[i] *= 2; } };
        struct B { void step(double *x, int n) { for (int i = 0; i < n * n; i++) x[i] *= 2; } };
        """;
    assertThatThrownBy(() -> of("k.cpp", source, "B::step"))
        .hasMessageContaining("step:1 or step:2");
    Study second = of("k.cpp", source, "step:2");
    assertThat(flops(second, "n", 10)).isCloseTo(100, within(1e-6));
    assertThat(second.result().subjects()).contains("step:1", "step:2");
  }

  @Test
  void aProgramsOwnCountOfThreadsIsP() {
    // As in older C, omp_set_num_threads is not declared.
    String source =
        """
        void f(double *x, int n, int workers) {
          omp_set_num_threads(workers);
        #pragma omp parallel for
          for (int i = 0; i < n; i++) x[i] = x[i] / 3 / (i + 1);
        }
        void fixed(double *x, int n) { f(x, n, 4); }
        main() { static double x[900]; f(x, 900, 2); return 0; }
        """;
    Study study = of("k.c", source, "f");
    assertThat(study.result().unset()).containsExactlyInAnyOrder("P", "n");
    assertThat(time(study, "n", 1e6, "P", 1)).isGreaterThan(1.8 * time(study, "n", 1e6, "P", 2));
    assertThat(of("k.c", source, "fixed").result().unmodelled())
        .extracting(SourceModel.Gap::line)
        .containsExactly(3);
    assertThat(Models.study(folder.resolve("k.c"), "f", Map.of(), true).result().parameters())
        .extracting(Parameter::name, Parameter::value)
        .contains(tuple("P", 2.0));
  }

  @Test
  void aLongChainOfTestsForEdgesGivesWayToOdds() {
    String source =
        """
        void f(double *x, int n, int w) {
        #pragma omp parallel for
          for (int k = 0; k < n; k++)
            for (int r = k / w * 16; r < k / w * 16 + 16; r++)
              for (int c = k % w * 16; c < k % w * 16 + 16; c++)
                if (r == 0 && c == 0) x[0] *= 2;
                else if (r == 0 && c == w - 1) x[c] /= 3;
                else if (r == n - 1 && c == w - 1) x[r] += 4;
                else if (r == n - 1 && c == 0) x[r + c] *= 5;
                else if (r == 0) x[c + 1] /= 6;
                else if (c == w - 1) x[r + 1] += 7;
                else if (r == n - 1) x[c + 2] *= 8;
                else x[r * w + c] /= 9;
        }
        """;
    Study study = of("k.c", source, "f");
    assertThat(flops(study, "n", 12, "w", 4, "P", 3)).isCloseTo(12 * 256, within(1e-6));
    assertThat(study.result().unset()).containsExactlyInAnyOrder("P", "n", "w");
    assertThat(study.result().parameters()).anyMatch(each -> each.name().startsWith("odds_"));
  }

  @Test
  void aStoredOrExportedModelGivesTheSameTime() {
    Study study =
        Models.study(
            Models.sample(folder), "stencil", Map.of("n", 3000.0, "steps", 7.0, "P", 6.0), false);
    try (Workspace workspace = Models.open(folder)) {
      study.save(workspace.store(), Job.silent());
      Study stored =
          Study.load(workspace.store(), workspace.store().results().getFirst(), Job.silent());
      assertThat(time(stored)).isCloseTo(study.result().time(), withinPercentage(1e-7));
      assertThat(limit(stored)).isEqualTo(study.result().bottleneck());
      assertThat(flops(stored)).isCloseTo(flops(study), withinPercentage(1e-7));
    }
  }

  @Test
  void anErrorInTheSourceOrTheNameIsExplained() {
    assertThatThrownBy(() -> of("k.c", "void f(void) {\n  for (;;) oops++;\n}\n", null))
        .hasMessageContaining("k.c:2:12: error");
    assertThatThrownBy(() -> of("k.c", "void sweep(int n) { for (; n; n--); }\n", "swep"))
        .hasMessageContaining("Did you mean sweep?");
  }
}
