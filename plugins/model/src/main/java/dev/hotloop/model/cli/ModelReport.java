package dev.hotloop.model.cli;

import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.TextTable;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.study.ModelResult;
import dev.hotloop.model.study.Predictor;
import dev.hotloop.model.study.Wording;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What {@code hotloop model} prints. */
record ModelReport(ModelResult result, Predictor predictor) implements Report {
  @Override
  public Object json() {
    return result;
  }

  @Override
  public String text() {
    var text =
        new StringBuilder(
            "Model of " + result.name() + "\n\nT = " + brief() + "\n" + result.holds() + "\n");
    parameters(text);
    text.append('\n').append(Wording.verdict(result, predictor)).append('\n');
    if (result.simulated() != null) {
      text.append("Simulated: ").append(predictor.format(result.simulated())).append(".\n");
    }
    if (!result.scaling().isEmpty()) {
      var table =
          new TextTable(
              ">P", ">Time (predicted)", ">Speed-up", ">Without contention", "Limited by");
      result
          .scaling()
          .forEach(point ->
              table.add(
                  "" + (long) point.threads(),
                  predictor.format(point.time()),
                  Formats.ratio(point.speedup()),
                  predictor.format(point.contentionFree()),
                  point.bottleneck()));
      text.append('\n').append(table);
    }
    if (!result.measured().isEmpty()) {
      var table = new TextTable(">P", ">Measured", ">Predicted", ">Error");
      result
          .measured()
          .forEach(run ->
              table.add(
                  "" + run.threads(),
                  Formats.seconds(run.seconds()),
                  Formats.seconds(run.predicted()),
                  Formats.percent(run.predicted() / run.seconds() - 1)));
      text.append("\nWith ")
          .append(Wording.values(result.measured().getFirst().values()))
          .append(":\n")
          .append(table);
    }
    text.append(result.unmodelled().isEmpty() ? "" : "\nNot modelled:\n");
    result
        .unmodelled()
        .forEach(gap ->
            text.append("  ")
                .append(gap.file())
                .append(':')
                .append(gap.line())
                .append(": ")
                .append(gap.what())
                .append('\n'));
    return text.toString();
  }

  /** The formula with the names that it holds itself, and not those behind them. */
  private String brief() {
    List<String> parts = List.of(result.formula().split(" where |; ", -1));
    Set<String> words = Set.copyOf(List.of(parts.getFirst().split("[^\\p{L}\\w]+", -1)));
    return parts.getFirst()
        + parts.stream()
            .skip(1)
            .filter(definition -> words.contains(definition.replaceFirst(" .*", "")))
            .map(definition -> "\n  " + definition)
            .collect(Collectors.joining());
  }

  private void parameters(StringBuilder text) {
    var table = new TextTable("Parameter", ">Value", "");
    List<Parameter> own =
        result.parameters().stream()
            .filter(parameter -> parameter.kind() != Parameter.Kind.MACHINE)
            .toList();
    own.forEach(parameter ->
        table.add(
            parameter.name(),
            parameter.value() == null ? "not set" : Wording.number(parameter.value()),
            parameter.meaning()));
    text.append(own.isEmpty() ? "" : "\n" + table);
    text.append(
        own.size() < result.parameters().size()
            ? "The other names are the caches' and the machine's; `--export text` has them all.\n"
            : "");
  }
}
