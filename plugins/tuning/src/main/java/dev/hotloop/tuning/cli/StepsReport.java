package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.text.TextTable;
import dev.hotloop.tuning.steps.DefinedFunction;
import dev.hotloop.tuning.steps.PassTrace;
import dev.hotloop.tuning.steps.Step;
import dev.hotloop.viewer.diff.model.CodeDiff;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code hotloop steps} prints.
 *
 * @param shown the step whose IR was asked for
 * @param all whether the text also lists the steps that changed nothing
 */
record StepsReport(PassTrace trace, @Nullable Step shown, boolean all) implements Report {
  private static final int CONTEXT_LINES = 3;

  record Row(
      int number,
      String pass,
      String scope,
      boolean changed,
      int instructionsBefore,
      int instructions) {}

  record Detail(int number, String before, String after, String diff) {}

  record Whole(
      String file,
      String function,
      String symbol,
      boolean complete,
      boolean removed,
      List<String> callers,
      List<Row> steps,
      @Nullable Detail step,
      List<String> notes) {}

  @Override
  public String text() {
    var text =
        new StringBuilder(
            trace.function().name() + " in " + trace.file() + ": " + trace.summary() + "\n\n");
    var table = new TextTable(">Step", "Pass", "On", ">Instructions", ">Change");
    for (Step step : shown != null ? List.of(shown) : all ? trace.steps() : trace.changes()) {
      table.add(
          String.valueOf(step.number()),
          step.pass(),
          step.scope(),
          step.removes() ? "removed" : String.valueOf(step.after().instructions()),
          step.growth());
    }
    text.append(table).append('\n');
    if (shown != null) {
      text.append(shown.changed() ? diff(shown) : "This step did not change the function.\n");
    } else {
      text.append("--step N prints what a step did.\n");
    }
    if (isRemoved() && !callers().isEmpty()) {
      text.append("Its code may go on in its callers: ")
          .append(String.join(", ", callers()))
          .append(".\n");
    }
    trace.notes().forEach(note -> text.append("Note: ").append(note).append('\n'));
    return text.toString();
  }

  @Override
  public Object json() {
    return new Whole(
        trace.file(),
        trace.function().name(),
        trace.function().symbol(),
        trace.complete(),
        isRemoved(),
        callers(),
        trace.steps().stream()
            .map(it ->
                new Row(
                    it.number(),
                    it.pass(),
                    it.scope(),
                    it.changed(),
                    it.before().instructions(),
                    it.after().instructions()))
            .toList(),
        shown == null
            ? null
            : new Detail(
                shown.number(),
                String.join("\n", shown.before().lines()),
                String.join("\n", shown.after().lines()),
                shown.changed() ? diff(shown) : ""),
        trace.notes());
  }

  @Override
  public int exitCode() {
    return trace.complete() ? 0 : HotloopException.Kind.PROGRAM_FAILED.exitCode();
  }

  private boolean isRemoved() {
    return trace.steps().stream().anyMatch(Step::removes);
  }

  private List<String> callers() {
    return trace.callers().stream().map(DefinedFunction::name).toList();
  }

  private String diff(Step step) {
    String name = trace.function().name();
    return CodeDiff.of(step.before().listings(name), step.after().listings(name))
        .functions()
        .getFirst()
        .asText(CONTEXT_LINES);
  }
}
