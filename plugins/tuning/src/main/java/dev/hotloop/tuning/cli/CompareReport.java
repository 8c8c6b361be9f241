package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.TextTable;
import dev.hotloop.tuning.compare.CompareResult;
import dev.hotloop.tuning.compare.LoopRow;
import dev.hotloop.tuning.compare.Wording;
import dev.hotloop.tuning.passes.PassDiff;
import java.util.ArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A comparison for the command line.
 *
 * @param diff the diff that was asked for, if any
 */
record CompareReport(CompareResult result, @Nullable String diff) implements Report {
  private static final int SHOWN_LOOPS = 12;

  @Override
  public Object json() {
    return CompareJson.of(result, diff);
  }

  @Override
  public int exitCode() {
    return result.comparison().verdict() == Verdict.WRONG
        ? HotloopException.Kind.PROGRAM_FAILED.exitCode()
        : 0;
  }

  @Override
  public String text() {
    String notes =
        result.notes().stream().map(note -> "Note: " + note).collect(Collectors.joining("\n"));
    return Stream.of(verdict(), sides(), loops(), passes(), notes, diff == null ? "" : diff)
        .map(String::stripTrailing)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n", "", "\n"));
  }

  private String verdict() {
    Comparison comparison = result.comparison();
    var lines = new ArrayList<String>();
    lines.add(Wording.headline(comparison) + ".");
    String verdict = "Verdict: " + comparison.verdict().label();
    if (comparison.speedup() != null && comparison.interval() != null) {
      lines.add(
          verdict
              + ", "
              + Wording.speedup(comparison.speedup(), comparison.interval())
              + ", measured");
      lines.add(
          comparison.checked()
              ? "Output:  checked, the same as " + Wording.reference(result) + "'s"
              : "Output:  unchecked");
    }
    if (comparison.wrong() != null) {
      lines.add(verdict + ", so there is no speed-up");
      lines.add(
          "First difference from "
              + Wording.reference(result)
              + ": "
              + comparison.wrong().difference().describe());
    }
    if (comparison.verdict() == Verdict.UNTIMED) {
      lines.add(verdict);
    }
    if (result.edit() != null) {
      lines.add(result.edit().describe());
    }
    return String.join("\n", lines);
  }

  private String sides() {
    Timing a = result.comparison().a();
    Timing b = result.comparison().b();
    if (a == null || b == null) {
      return "A  " + result.a().name() + "\nB  " + result.b().name();
    }
    var table = new TextTable("", "variant", "compiler", ">time", "95% interval", ">runs");
    addSide(table, "A", result.a().name(), result.compiler(), a);
    addSide(table, "B", result.b().name(), result.compiler(), b);
    CompareResult.OwnBuild own = result.ownCompiler();
    if (own == null) {
      return table.toString();
    }
    addSide(table, "", "own build", own.compiler(), own.timing());
    return table + Wording.againstOwn(own).orElse("");
  }

  private static void addSide(
      TextTable table, String letter, String name, String compiler, Timing timing) {
    table.add(
        letter,
        name,
        compiler,
        Formats.seconds(timing.seconds()),
        Wording.range(timing),
        "" + timing.runs().size());
  }

  private String loops() {
    Provenance source = result.loopSource();
    if (source == null) {
      return "";
    }
    if (result.loops().isEmpty()) {
      return "No sample fell in a source loop.";
    }
    var table =
        new TextTable(
            "loop",
            "function",
            ">time A",
            ">time B",
            ">A/B",
            ">CPI A",
            ">CPI B",
            ">instr. A",
            ">instr. B");
    for (LoopRow row : result.loops().stream().limit(SHOWN_LOOPS).toList()) {
      table.add(
          row.place(),
          row.function(),
          Wording.time(row.a()),
          Wording.time(row.b()),
          Wording.speedup(row),
          Wording.cpi(row.a()),
          Wording.cpi(row.b()),
          Wording.instructions(row.a()),
          Wording.instructions(row.b()));
    }
    int more = result.loops().size() - SHOWN_LOOPS;
    return Wording.loopCaption(source)
        + "\n"
        + table
        + (more > 0 ? "(" + more + " more with --json)" : "");
  }

  private String passes() {
    if (diff != null || result.a().outline().equals(result.b().outline())) {
      return "";
    }
    return "Passes: "
        + PassDiff.of(result.a().outline(), result.b().outline()).summary()
        + ". See them with --diff passes, and the code with --diff ir or --diff asm.";
  }
}
