package dev.hotloop.tiling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.patch.Rewrite;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.poly.Analysis;
import dev.hotloop.tiling.poly.Code;
import dev.hotloop.tiling.poly.Survey;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Corners of C and C++ whose meaning the new text could lose, whatever the order of the loops. */
class LanguageTest {
  private static final NativeWorker WORKER = new NativeWorker();
  private static final Analysis ANALYSIS = new Analysis(WORKER, Job.silent());

  private static final String C =
      """
      #include <stdio.h>
      #define LEN(x) (int)(sizeof(x) / sizeof(x[0]))
      #define EACH(i, n) for (int i = 0; i < n; i++)
      static double a[4096], b[4096], m[8][8];
      static int min(int x, int y) { return x < y ? x : y; }
      static int max(int x, int y) { return x < y ? y : x; }

      void real_start(double from, int n) {
        for (int i = from; i < n; i++) a[i + 9] += i;
      }
      void real_index(double x, int n) {
        for (int i = 0; i < n; i++) { int k = x; a[i + k] += b[i]; }
      }
      void narrowed(int wide, int n) {
        for (int i = 0; i < n; i++) { unsigned char k = wide; a[i + k] += b[i]; }
      }
      void signed_copy(unsigned u, int n) {
        for (int i = 9; i < n; i++) { int k = u; a[i + (k - 5)] += b[i]; }
      }
      void wraps_back(unsigned w, int dy, unsigned n) {
        for (unsigned i = 20; i < n; i++) a[i + dy * w] += b[i];
      }
      void cast_wraps_back(int d, int n) {
        for (int i = 0; i < n; i++) for (int j = 1; j < n; j++) a[(unsigned)(i - d) + j] += b[j];
      }
      void row_length(void) {
        for (int i = 0; i < 8; i++) for (int j = 0; j < LEN(m[i]); j++) m[i][j] += i - j;
      }
      void declared_first(int n) {
        for (int i = 0; i < n; i++) { int at; double *p; at = 2 * i; p = a + 3; p[at] += b[i]; }
      }
      void own_extremes(int n) {
        EACH(i, n) for (int j = max(0, i - 2); j < min(n, i + 3); j++) a[i] += b[j];
      }
      void countdown(unsigned n) {
        for (unsigned i = n; i--;) a[i] += a[i + 1];
      }
      void steps_first(int n) {
        for (int i = n; --i >= 2;) a[i] += a[i + 1];
      }
      void hashes(unsigned w, int n) {
        for (int i = 0; i < n; i++) { unsigned h = i * w; size_t wide = h; a[i] += wide; }
      }
      void same_type(int n) {
        for (int i = 0; i < n; i++) { __typeof__(a[0]) t = b[i]; a[i] += t * t; }
      }

      int main(void) {
        int at = 0;
        while (at < 4096) { b[at] = at % 13; at++; }
        real_start(-2.5, 30); real_index(2.5, 30); narrowed(259, 30); signed_copy(2, 30);
        wraps_back(4, -1, 30); wraps_back(4, 1, 30); cast_wraps_back(1, 9); row_length();
        declared_first(30); own_extremes(30); countdown(30); countdown(0); same_type(30);
        steps_first(30); hashes(1u << 30, 30);
        while (at--) printf("%a %a\\n", a[at], m[at / 8 % 8][at % 8]);
      }
      """;

  private static final String CXX =
      """
      #include <algorithm>
      #include <array>
      #include <cstdio>
      #include <limits>
      #include <vector>
      using namespace std;
      namespace grid { int width = 7; struct Box { static const int depth = 3; }; }
      template <int X, int Y> struct Sum { static const int size = X + Y; };
      #define AT(i, j) a[(i) * grid::width + (j) + grid::Box::depth]
      int width = 1;

      void deduced(vector<double> &a, const vector<double> &b) {
        for (auto i = b.size(); i-- > 0;) { auto t = b[i]; a[i] += t * i; }
      }
      void choices(vector<double> &a, const vector<double> &b, int n) {
        for (int i = 0; i < n; i++) { double t = b[i], u = a[i]; a[i] = (t > u ? t : u) + (i < n ? i : n); }
      }
      void scopes(vector<double> &a) {
        for (int i = 0; i < Sum<2, 3>::size; i++) for (int j = 0; j < 4; j++) AT(i, j) += i;
      }
      void unqualified(vector<double> &a, const vector<double> &b, int n) {
        for (int i = 0; i < n; i++) for (int j = max(0, i - 2); j < min<int>(n, i + 3); j++) a[i] += b[j];
      }
      void only_if(vector<double> &a, const vector<double> &b, int n, bool add) {
        for (int i = 0; i < n; i++) { a[i] *= 2; if (add) a[i] += b[i]; }
      }
      void rows(vector<array<double, 3>> &p, vector<double> &a) {
        for (size_t i = 0; i < p.size(); i++) for (int k = 0; k < 3; k++) {
          double *to = a.data() + 3 * i;
          to[k] += min(p[i][k], numeric_limits<double>::max());
        }
      }

      int main() {
        vector<double> a(64, 1), b(30, 2.5);
        deduced(a, b); choices(a, b, 30); scopes(a); unqualified(a, b, 30);
        only_if(a, b, 30, true); only_if(a, {}, 30, false);
        vector<array<double, 3>> p(5, {1, 2, 3});
        rows(p, a);
        for (double x : a) printf("%a\\n", x);
      }
      """;

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    WORKER.close();
  }

  @Test
  void conversionsKeepTheirValuesAndNothingIsTiledTwice() {
    String patched = check("gcc", "-std=c99", "loops.c", C);

    assertThat(Fixtures.read(folder, "loops.c", patched, WORKER).nests()).isEmpty();
  }

  @Test
  void namesAndTypesOfCxxStayValid() {
    assertThat(check("g++", "-D_GLIBCXX_ASSERTIONS", "loops.cpp", CXX)).contains("grid::width");
  }

  /** Rewrites the nest of every function in the order that it has, and returns the new text. */
  private String check(String compiler, String flag, String name, String source) {
    FileNests file = Fixtures.read(folder, name, source, WORKER);
    assertThat(file.refusals()).allMatch(refusal -> refusal.function().equals("main"));
    var splices = new ArrayList<FileEdit.Splice>();
    for (Nest nest : file.nests()) {
      Survey survey = Fixtures.found(ANALYSIS.survey(nest, file.target()));
      Plan plan = Plan.untiled(Fixtures.study(ANALYSIS, file, nest, survey, 30).orders().written());
      Code code = Fixtures.found(ANALYSIS.code(nest, survey, plan));
      splices.add(
          new FileEdit.Splice(
              nest.span().begin(),
              nest.span().end(),
              Rewrite.of(file.text(), nest, survey, plan, code)));
    }
    String patched = FileEdit.of(name, file.text(), splices).after();
    assertThat(output(compiler, flag, name, patched))
        .as(patched)
        .isEqualTo(output(compiler, flag, name, source));
    return patched;
  }

  private String output(String compiler, String flag, String name, String source) {
    TestProjects.write(folder.resolve(name), source);
    Fixtures.run(folder, compiler, flag, name, "-o", "loops");
    return Fixtures.run(folder, folder.resolve("loops").toString()).stdout();
  }
}
