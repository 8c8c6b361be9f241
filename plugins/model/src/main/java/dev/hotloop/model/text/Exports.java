package dev.hotloop.model.text;

import static java.util.Objects.requireNonNull;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.language.Model;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.language.Task;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whole documents: a formula in each notation, and a model in the modelling language. */
public final class Exports {
  public enum Format {
    TEXT("as text", ".txt"),
    LATEX("as LaTeX", ".tex"),
    PYTHON("as Python", ".py"),
    PAM("the model", ".pam");

    private final String title;
    private final String ending;

    Format(String title, String ending) {
      this.title = title;
      this.ending = ending;
    }

    /** What follows "Copy". */
    public String title() {
      return title;
    }

    public String ending() {
      return ending;
    }
  }

  private Exports() {}

  /** The parameters carry the values that the document is to give them. */
  public static String document(Format format, Compiled compiled, List<Parameter> parameters) {
    return format == Format.PAM
        ? model(compiled.model(), parameters)
        : formula(Notation.valueOf(format.name()), compiled, parameters);
  }

  /** On one line, with the named values after it. */
  public static String line(Expr formula, Model model) {
    var printer = new Printer(Notation.TEXT, model);
    String main = printer.of(formula);
    return main
        + printer.definitions().reversed().entrySet().stream()
            .map(each -> each.getKey() + " = " + each.getValue())
            .collect(
                Collectors.joining("; ", printer.definitions().isEmpty() ? "" : " where ", ""));
  }

  private static String formula(Notation notation, Compiled compiled, List<Parameter> parameters) {
    Expr formula = compiled.formula(Compiled.Bound.LOWER);
    var printer = new Printer(notation, compiled.model());
    String main = printer.of(formula);
    List<Parameter> used =
        parameters.stream()
            .filter(parameter -> formula.has(parameter.symbol()))
            .sorted(Comparator.comparing(parameter -> parameter.value() != null))
            .toList();
    Stream<String> values =
        used.stream()
            .flatMap(parameter ->
                Stream.ofNullable(parameter.value())
                    .map(value ->
                        printer.name(parameter.name())
                            + (notation == Notation.LATEX ? " &= " : " = ")
                            + printer.number(requireNonNull(value))));
    List<String> named =
        printer.definitions().entrySet().stream()
            .map(each ->
                printer.name(each.getKey())
                    + (notation == Notation.LATEX ? " &= " : " = ")
                    + each.getValue())
            .toList();
    String domain = domain(compiled);
    return switch (notation) {
      case TEXT ->
          Stream.of(
                  Stream.of("T = " + main),
                  named.reversed().stream(),
                  values,
                  Stream.of("# " + domain))
              .flatMap(lines -> lines)
              .collect(Collectors.joining("\n", "", "\n"));
      case LATEX ->
          Stream.of(Stream.of("T &= " + main), named.reversed().stream(), values)
              .flatMap(lines -> lines)
              .collect(
                  Collectors.joining(
                      " \\\\\n", "% " + domain + "\n\\begin{align*}\n", "\n\\end{align*}\n"));
      case PYTHON ->
          "import math\n\n\ndef time("
              + used.stream()
                  .map(parameter ->
                      printer.name(parameter.name())
                          + ": float"
                          + (parameter.value() == null
                              ? ""
                              : " = " + printer.number(parameter.value())))
                  .collect(Collectors.joining(", "))
              + ") -> float:\n    \"\"\""
              + domain
              + "\"\"\"\n"
              + named.stream().map(line -> "    " + line + "\n").collect(Collectors.joining())
              + "    return "
              + main
              + "\n";
    };
  }

  public static String domain(Compiled compiled) {
    String larger =
        compiled.assumed().entrySet().stream()
            .map(least -> ", " + least.getKey() + " from " + least.getValue())
            .collect(Collectors.joining());
    return "It holds for whole sizes from 1" + larger + ".";
  }

  public static String model(Model model, List<Parameter> parameters) {
    var printer = new Printer(Notation.TEXT, model);
    Set<Atom.Symbol> used = model.used();
    var text = new StringBuilder();
    for (Parameter parameter :
        parameters.stream().filter(each -> used.contains(each.symbol())).toList()) {
      text.append(declaration(parameter));
    }
    String resources =
        model.resources().stream()
            .map(resource ->
                "resource "
                    + resource.name()
                    + (resource.isArray() ? "[" + printer.of(resource.elements()) + "]" : "")
                    + "("
                    + printer.of(resource.servers())
                    + ")\n")
            .collect(Collectors.joining());
    String main = task(printer, model.main(), "");
    printer
        .definitions()
        .forEach((name, value) ->
            text.append("let ").append(name).append(" = ").append(value).append('\n'));
    return text + resources + "main = " + main + "\n";
  }

  /** A line of the modelling language. */
  public static String declaration(Parameter parameter) {
    return "param "
        + parameter.name()
        + (parameter.value() == null
            ? ""
            : " = " + Notation.TEXT.number(BigDecimal.valueOf(parameter.value())))
        + (parameter.meaning().isEmpty() ? "" : "  # " + parameter.meaning().replaceAll("\\R", " "))
        + "\n";
  }

  private static String task(Printer printer, Task task, String indent) {
    return switch (task) {
      case Task.Delay delay -> "delay(" + printer.of(delay.time()) + ")";
      case Task.Use use ->
          "use("
              + use.resource().name()
              + (use.resource().isArray() ? "[" + printer.of(use.element()) + "]" : "")
              + ", "
              + printer.of(use.time())
              + ")";
      case Task.Group group ->
          group.parts().stream()
              .map(part -> "\n" + indent + "  " + task(printer, part, indent + "  "))
              .collect(
                  Collectors.joining(group.parallel() ? " ||" : ";", "{", "\n" + indent + "}"));
      case Task.Repeat repeat -> {
        String bounds = printer.of(repeat.range().from()) + ", " + printer.of(repeat.range().to());
        yield printer.binding(
            repeat.range().index(),
            index ->
                (repeat.parallel() ? "par (" : "seq (")
                    + index
                    + " = "
                    + bounds
                    + ") "
                    + task(printer, repeat.body(), indent));
      }
      case Task.Choice choice ->
          "if ("
              + printer.of(choice.chance())
              + ") "
              + task(printer, choice.then(), indent)
              + " else "
              + task(printer, choice.otherwise(), indent);
    };
  }
}
