package dev.hotloop.model.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.testing.Models;
import dev.hotloop.model.testing.RandomModels;
import dev.hotloop.model.text.Exports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguageTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          main = delay(1                          | 1:15: Expected `)` to close the `(` of line 1, but found the end
          main = delay(n)                         | 1:14: `n` is not defined
          resource server main = use(sever, 1)    | Did you mean server?
          main = seq (i = 1 .. 4) delay(1)        | 1:19: Expected `,`, but found `..`
          main = delay(1) delay(2)                | 1:17: Expected param
          main = delay(1 / 0)                     | 1:16: This divides by 0
          main = delay(-1)                        | 1:14: A time is negative
          main = if (2) delay(1)                  | 1:12: A probability
          resource r(0) main = use(r, 1)          | 1:12: A resource needs
          resource r[2] main = use(r, 1)          | 1:26: `r` is an array
          f(n) = f(n - 1); main = f(3)            | 1:8: `f` uses itself
          let a = b, b = a main = delay(a)        | is defined by itself
          param N resource N main = delay(1)      | 1:18: `N` is defined already, at test.pam:1:7
          main = delay(1) @                       | 1:17: `@` has no meaning
          main = delay(1) /* oh                   | 1:17: This comment never ends
          main = delay(1e999)                     | 1:14: This holds a number that is not finite
          param N                                 | has no process `main`
          """)
  void anErrorNamesItsLineAndColumn(String text, String message) {
    assertThatThrownBy(() -> ModelFiles.parse("test.pam", text))
        .isInstanceOf(HotloopException.class)
        .hasMessageContaining(message);
  }

  @Test
  void whatIsTooDeepOrTooLargeIsRefused() {
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(i -> "f%d = { f%d; f%<d }\n".formatted(i + 1, i))
            .collect(Collectors.joining());
    String squaring =
        IntStream.range(0, 40)
            .mapToObj(i -> "let a%d = a%d * a%<d\n".formatted(i + 1, i))
            .collect(Collectors.joining());
    Map<String, String> refusals =
        Map.of(
            "main = " + "{".repeat(100_000), "nested more than 64",
            "main = delay(" + "-".repeat(100_000), "nested more than 64",
            doubling + "f0 = delay(1)\nmain = f40", "more than 20,000 steps",
            squaring + "param N let a0 = N + 1 main = delay(a40)", "too large",
            squaring + "let a0 = 3 main = delay(a40)", "too large");
    refusals.forEach((text, message) ->
        assertThatThrownBy(() -> Models.compile(text)).hasMessageContaining(message));
    assertThatThrownBy(() ->
            ModelFiles.read(
                TestProjects.write(folder.resolve("big.pam"), " ".repeat(1 << 21)), null))
        .hasMessageContaining("1 MiB");
  }

  @Test
  void aDamagedModelIsReadOrRefusedAndNeverCrashes() {
    List<String> pieces =
        List.of(
            "(",
            ")",
            "{",
            "}",
            ";",
            "||",
            ",",
            "=",
            "[",
            "]",
            "-",
            "^",
            "/",
            "0",
            "1e9",
            "N",
            "\n",
            "\"",
            "par",
            "if",
            "else",
            "sum(",
            "main",
            "include ",
            "\0",
            "é",
            "use");
    var random = new Random(7);
    int read = 0;
    for (int round = 0; round < 10 * Integer.getInteger("seeds", 150); round++) {
      var text = new StringBuilder(RandomModels.model(round % 40));
      int at = random.nextInt(text.length());
      text.replace(
          at,
          Math.min(text.length(), at + random.nextInt(3)),
          random.nextInt(4) == 0 ? "" : pieces.get(random.nextInt(pieces.size())));
      try {
        var _ = Models.compile(text.toString()).formula(Compiled.Bound.LOWER);
        read++;
      } catch (HotloopException e) {
        assertThat(e.kind()).as(text.toString()).isEqualTo(HotloopException.Kind.BAD_INPUT);
      }
    }
    assertThat(read).isPositive();
  }

  @Test
  void aMachineIsIncludedOrTakesAnothersPlace() {
    Path program = Models.sample(folder).resolve("lu.pam");
    Path faster =
        TestProjects.write(
            folder.resolve("other.pam"),
            Character.toString(0xFEFF) + "# no contention\r\nmove = delay(tm)\r\n");
    Function<Path, Double> time =
        machine -> {
          Model model = ModelFiles.read(program, machine);
          Map<String, Double> set = Map.of("N", 5.0, "P", 4.0);
          return Models.time(
              new Compiled(model, Job.silent()),
              Compiled.Bound.LOWER,
              model.parameters().stream()
                  .mapToDouble(each -> set.getOrDefault(each.name(), each.value()))
                  .toArray());
        };
    assertThat(time.apply(null)).isEqualTo(68);
    assertThat(time.apply(faster)).isEqualTo(60);
  }

  @Test
  void aFormulaIsWrittenForLatexAndForPython() {
    Compiled compiled =
        Models.compile(
            "param lambda, P, t_a = 0.5\nresource r\nmain = seq (k = 1, lambda) par (p = 0, P - 1) seq (j = p, k - 1, P) { delay(k); use(r, t_a) }");
    List<Parameter> parameters = compiled.model().parameters();
    assertThat(Exports.document(Exports.Format.LATEX, compiled, parameters))
        .contains(
            "\\sum_{k=1}^{\\mathit{lambda}}",
            "\\left\\lceil \\frac{k}{P} \\right\\rceil",
            "\\mathit{t\\_a} &= 0.5");
    assertThat(Exports.document(Exports.Format.PYTHON, compiled, parameters))
        .contains(
            "def time(lambda_: float, P: float, t_a: float = 0.5) -> float:",
            "math.ceil(k / P)",
            "for k in range(math.ceil(1), math.floor(lambda_) + 1)");
  }
}
