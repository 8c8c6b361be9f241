package dev.hotloop.core.code.nest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NestReaderTest {
  private static final NativeWorker WORKER = new NativeWorker();

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    WORKER.close();
  }

  private FileNests read(String name, String source, String... flags) {
    return NestReader.read(
        TestProjects.single(folder, name, source, flags).build().units().getFirst(),
        TestProjects.TOOLCHAIN,
        WORKER,
        Job.silent());
  }

  private FileNests body(String loops) {
    return read(
        "f.c",
        "void log_it(int); double clamp(double); int g;\nint f(int n, int m, double *a, double *b, int *idx, double **rows) {\n"
            + loops
            + "\nreturn 0;\n}\n",
        "-DIVDEP=",
        "-DONCE(x)=do { x; } while (0)");
  }

  @Test
  void flatSubscriptsBecomeRowsAndColumns() {
    Nest nest =
        body("for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) a[i * (m + 2) + m - 1 - j] = a[(i + 1) * (m + 2) + j];")
            .nests()
            .getFirst();
    Affine m = Affine.of(Variable.size(1));

    assertThat(nest.sizes()).extracting(Nest.Size::text).containsExactly("n", "m");
    assertThat(nest.arrays().getFirst().extents()).containsExactly(m.plus(2));
    assertThat(nest.statements().getFirst().accesses())
        .extracting(Nest.Access::subscripts)
        .containsExactly(
            List.of(Affine.counter(0).plus(1), Affine.counter(1)),
            List.of(Affine.counter(0), m.minus(Affine.counter(1)).plus(-1)));
  }

  @Test
  void sizesKeepTheNamesOfMacrosAndFollowTheProjectsFlags() {
    String source =
        "#define H 9\n#define AT(i) a[(i) + H]\nvoid f(double *a) { for (int i = 0; i < WIDTH; i++) AT(i) = 0; }\n";

    assertThat(read("f.c", source, "-DWIDTH=40").nests().getFirst().sizes())
        .containsExactly(new Nest.Size("WIDTH", 40L, true), new Nest.Size("H", 9L, true));
  }

  @Test
  void aTemporaryIsPrivateOrExpandedOrShared() {
    Nest nest =
        body("""
        double t, sum, total = 0;
        for (int i = 0; i < n; i++) {
          sum = 0;
          for (int j = 0; j < m; j++) { t = a[i * m + j]; sum += t * t; }
          total += sum;
        }
        b[0] = total;\
        """)
            .nests()
            .getFirst();

    assertThat(nest.statements()).hasSize(3);
    assertThat(nest.arrays())
        .extracting(array -> array.name() + " " + array.storage())
        .containsExactly("sum EXPANDED", "a INDIRECT", "total REGISTER");
  }

  @Test
  void loopsInARowFormOneNestWhileTheyShareData() {
    FileNests file =
        body(
            """
            for (int i = 0; i < n; i++) a[i] = 1;
            for (int i = 0; i < n; i++) b[i] = a[i];
            for (int i = 0; i < n; i++) idx[i] = 0;\
            """);

    assertThat(file.nests()).extracting(nest -> nest.parts().size()).containsExactly(2, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          for (int i = 0; i < n; i++) b[i] = a[idx[i]];                         | `idx[i]` is read from an array
          for (int i = 0; i < n; i++) { b[i] = 1; log_it(i); }                  | `log_it(i)` may have effects
          for (int i = 0; i < n; i++) { if (a[i] < 0) break; b[i] = 1; }        | `break` leaves
          for (int i = 0; i < n; i++) rows[i][0] = 1;                           | `rows[i]` is a row
          for (int i = 0; i < n; i++) b[i * i] = 1;                             | `b[i * i]` is neither affine
          for (int i = 0; i < n; i++) *b++ = 1;                                 | which memory `b++`
          for (int i = 0; i < n; i++) { b[i] = 1; n--; }                        | `n` changes inside
          for (int i = 1; i < n; i *= 2) b[i] = 1;                              | `i *= 2` does not step
          for (int i = 0; i < n; i++) b[i++] = 1;                               | changes the counter `i`
          int i; for (i = 0; i < n; i++) b[i] = 1; g = i;                       | `i` may be used outside
          for (g = 0; g < n; g++) b[g] = 1;                                     | `g` may be used outside
          for (char c = 0; c < n; c++) b[c] = 1;                                | at least 32 bits
          for (int i = 0; i < n / m; i++) b[i] = 1;                             | `n / m` is not affine
          volatile double v; for (int i = 0; i < n; i++) b[i] = v;              | `v` is volatile
          _Pragma("clang loop unroll(disable)") for (int i = 0; i < n; i++) b[i] = 1; | pragma
          IVDEP for (int i = 0; i < n; i++) b[i] = 1;                           | macro that may stand for
          for (int i = 0; i < n; i++) ONCE(b[i] = 1);                           | holds a `do` or `while`
          for (int i = 0; i < n; i++) b[i] = clamp(a[i]);                       | may have effects
          void *v = a; for (int i = 0; i < n; i++) { double *p = v; p[i] = 1; } | `p` is declared in the nest
          _Atomic int end = n; for (int i = 0; i < end; i++) b[i] = 1;          | `end` is not affine
          for (int i = 0; i < n; i++) { int k = m; { double m = 1; b[k] = m; } } | `k` changes inside
          """)
  void aRefusalNamesItsCauseAndSparesTheNestBeside(String loop, String cause) {
    FileNests file = body(loop + "\nfor (int k = 0; k < m; k++) a[k] = 2;");

    assertThat(file.refusals())
        .singleElement()
        .satisfies(refusal ->
            assertThat(refusal.obstacle().describe()).startsWith("Line 3: ").contains(cause));
    assertThat(file.nests())
        .singleElement()
        .satisfies(nest -> assertThat(nest.span().line()).isEqualTo(4));
  }

  @Test
  void theNestsInsideARefusedLoopAreRead() {
    FileNests file =
        body(
            "for (int t = 0; t < m; t++) {\nfor (int i = 0; i < n; i++) b[i] = a[i];\ndouble *c = a; a = b; b = c;\n}");

    assertThat(file.refusals()).extracting(refusal -> refusal.span().line()).containsExactly(3);
    assertThat(file.nests()).extracting(nest -> nest.span().line()).containsExactly(4);
  }

  @Test
  void aPragmaOrMacroThatIsNotAboutTheLoopDoesNoHarm() {
    FileNests file =
        body(
            """
            #pragma GCC diagnostic ignored "-Wall"
            for (int i = 0; i < n; i++) a[i] = 1;
            #ifdef IVDEP
            for (int i = 0; i < n; i++) b[i] = 1;
            #endif\
            """);

    assertThat(file.nests()).hasSize(2);
  }

  @Test
  void otherNamesForOneThingAreSeenInCxx() {
    FileNests file =
        read(
            "f.cpp",
            """
            #include <vector>
            struct P { union { struct { float x, y; }; struct { float r, g; }; }; };
            struct Q { union { struct { float x, y; }; float all[2]; }; };
            void bits(float *a, const std::vector<bool> &on) { for (int i = 0; i < 9; i++) a[i] = on[i]; }
            void bound(float *a) { int i; const int &at = i; for (i = 0; i < 9; i++) a[i] = at; }
            void twice(P *p) { for (int i = 0; i < 9; i++) p[i + 1].x = p[i].r; }
            void once(Q *q) { for (int i = 0; i < 9; i++) q[i].x = q[i].y; }
            """);

    assertThat(file.refusals())
        .extracting(FileNests.Refusal::function)
        .containsExactly("bits", "bound", "twice");
  }

  @Test
  void anIntegerThatIsNoIndexMayWrapAround() {
    Nest nest =
        body("for (int i = 0; i < n; i++) { unsigned hash = i * 2654435761u; a[i] = hash; }")
            .nests()
            .getFirst();

    assertThat(nest.assumptions()).isEmpty();
  }

  @Test
  void aNarrowArgumentIsNeverReplacedByAWiderCopy() {
    FileNests file =
        read(
            "f.cpp",
            "#include <algorithm>\nvoid f(short *a, short *b) { for (int i = 0; i < 9; i++) a[i] += std::min(b[i], b[9]); }\n");

    assertThat(file.nests().getFirst().statements().getFirst().accesses())
        .extracting(Nest.Access::replaceable)
        .containsExactly(false, false, true);
  }

  @Test
  void aTemplateIsRefused() {
    FileNests file =
        read(
            "f.cpp", "template <class T> void f(T *a) { for (int i = 0; i < 9; i++) a[i] = 0; }\n");

    assertThat(file.refusals())
        .singleElement()
        .satisfies(refusal -> assertThat(refusal.obstacle().cause()).contains("template"));
  }

  @Test
  void aFileThatDoesNotCompileShowsTheError() {
    assertThatThrownBy(() -> read("f.c", "int f( {"))
        .isInstanceOf(HotloopException.class)
        .hasMessageContaining("f.c:1");
  }
}
