package dev.hotloop.model.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.core.job.Job;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.language.Model;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.model.testing.Models;
import dev.hotloop.model.testing.RandomModels;
import dev.hotloop.model.text.Exports;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlgebraTest {
  private static final int SEEDS = Integer.getInteger("seeds", 150);

  private static Model model(String expression) {
    return ModelFiles.parse(
        "test.pam", "param N, P\nmain = { delay(" + expression + "); seq (u = N, P) delay(0) }");
  }

  private static String simplified(String expression) {
    Model model = model(expression);
    return Exports.line(new Compiled(model, Job.silent()).formula(Compiled.Bound.LOWER), model);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum(i = 1, N, i * i)                               | N^3 / 3 + N^2 / 2 + N / 6
          sum(i = 0, N - 1, sum(j = i + 1, N - 1, 1))        | N^2 / 2 - N / 2
          sum(p = 0, P - 1, ceil((N - p) / P))               | N
          max(p = 0, P - 1, ceil((N - p) / P))               | ceil(N / P)
          max(p = 0, P - 1, sum(i = 0, N - 1, i mod P == p)) | ceil(N / P)
          max(p = 1, P, sum(i = 7, N + 6, i mod P == p - 1)) | ceil(N / P)
          max(4 * N, N * P)                                  | N * max(4, P)
          max(i = 1, N, (i - 1) * P)                         | P * (N - 1)
          """)
  void hasAClosedForm(String written, String closed) {
    assertThat(simplified(written)).isEqualTo(closed);
  }

  @Test
  void simplifyingAndPrintingKeepEveryValue() {
    for (int seed = 0; seed < SEEDS; seed++) {
      // A constant that is negative would be refused as a time.
      String written = "P / N + " + RandomModels.expression(seed);
      Model model = model(written);
      var plain =
          new Formula(model.main().children().getFirst().expressions().getFirst(), model.symbols());
      var compiled = new Compiled(model, Job.silent());
      Model reread = model(Exports.line(compiled.formula(Compiled.Bound.LOWER), model));
      var printed =
          new Formula(
              reread.main().children().getFirst().expressions().getFirst(), model.symbols());
      for (double[] values : new double[][] {{1, 1}, {2, 5}, {7, 3}, {4, 4}, {9, 1}, {11, 6}}) {
        double expected = plain.at(values, Formula.Effort.THOROUGH).number();
        var tolerance = within(1e-7 * Math.max(1, Math.abs(expected)));
        assertThat(Models.time(compiled, Compiled.Bound.LOWER, values))
            .as("%d: %s at %s", seed, written, Arrays.toString(values))
            .isCloseTo(expected, tolerance);
        if (Math.min(values[0], values[1]) >= 4) {
          assertThat(printed.at(values, Formula.Effort.THOROUGH).number())
              .as("%d, printed: %s", seed, written)
              .isCloseTo(expected, tolerance);
        }
      }
    }
  }

  @Test
  void aLongSumByPiecesEqualsTheSumOfItsTerms() {
    for (int seed = 0; seed < 3 * SEEDS; seed += 3) {
      Model model = model("P / N + " + RandomModels.expression(seed));
      if (model
              .main()
              .children()
              .getFirst()
              .expressions()
              .getFirst()
              .minus(model.symbols().get(1).expr().over(model.symbols().get(0).expr()))
              .asAtom()
              .orElse(null)
          instanceof Atom.Over over) {
        Atom.Symbol index = over.range().index();
        var term =
            new Formula(
                over.body(), List.of(model.symbols().get(0), model.symbols().get(1), index));
        DoubleStream terms =
            IntStream.rangeClosed(-40, 3000)
                .mapToDouble(
                    i -> term.at(new double[] {1777, 5, i}, Formula.Effort.QUICK).number());
        double expected = over.sum() ? terms.sum() : terms.max().orElseThrow();
        Formula.Value whole =
            new Formula(
                    Expr.over(
                        over.sum(), new Range(index, Expr.of(-40), Expr.of(3000)), over.body()),
                    model.symbols())
                .at(new double[] {1777, 5}, Formula.Effort.THOROUGH);
        assertThat(whole.number())
            .as("%d: %s", seed, RandomModels.expression(seed))
            .isCloseTo(expected, within(1e-9 * Math.max(1, Math.abs(expected))));
      }
    }
  }

  @Test
  void aSumWithoutAClosedFormSaysWhenItIsSampled() {
    Compiled harmonic = Models.compile("param N\nmain = seq (i = 1, N) delay(1 / i)");
    assertThat(harmonic.time(Compiled.Bound.LOWER, new double[] {4}, Formula.Effort.QUICK).exact())
        .isTrue();
    Formula.Value large =
        harmonic.time(Compiled.Bound.LOWER, new double[] {1e9}, Formula.Effort.THOROUGH);
    assertThat(large.exact()).isFalse();
    assertThat(large.number()).isCloseTo(Math.log(1e9) + 0.5772156649, within(1e-4));
  }
}
