package dev.hotloop.divergence.cli;

import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.TextTable;
import dev.hotloop.divergence.analysis.Spread;
import dev.hotloop.divergence.fuse.Decision;
import dev.hotloop.divergence.study.DivergenceResult;
import java.util.List;
import java.util.Optional;

/**
 * What {@code hotloop diverge} prints.
 *
 * @param fused whether fusion was asked for
 * @param all whether to list uniform branches too
 */
record DivergeReport(DivergenceResult result, boolean fused, boolean all) implements Report {
  /** Up to so many branches, the uniform ones are listed unasked. */
  private static final int FEW = 12;

  @Override
  public Object json() {
    return result;
  }

  @Override
  public String text() {
    var text = new StringBuilder(result.headline()).append('\n');
    launches(text);
    branches(text);
    for (DivergenceResult.Hazard hazard : result.findings()) {
      text.append(
          "\n%s:%d in %s: %s (%s)\n  %s\n  %s\n"
              .formatted(
                  hazard.file(),
                  hazard.line(),
                  hazard.kernel(),
                  hazard.summary(),
                  hazard.provenance().label(),
                  hazard.reason(),
                  hazard.remedy()));
    }
    fusions(text);
    result.files().forEach(file -> text.append("\nWrote ").append(file));
    return text.toString();
  }

  private void launches(StringBuilder text) {
    if (result.launches().isEmpty()) {
      return;
    }
    var table =
        new TextTable(
            "Launch (simulated)",
            ">Warp instructions",
            ">Lanes in use",
            fused ? ">Fused" : "",
            fused ? ">Cut" : "");
    for (DivergenceResult.Launch launch : result.launches()) {
      DivergenceResult.Change change = launch.fused();
      table.add(
          launch.kernel(),
          Formats.exact(change == null ? launch.issued() : change.before()),
          Formats.percent(launch.laneUse()),
          change == null ? "" : Formats.exact(change.after()),
          change == null ? "" : Formats.percent(change.cut()));
    }
    text.append('\n').append(table);
    result
        .launches()
        .forEach(launch ->
            Optional.ofNullable(launch.gpu())
                .ifPresent(gpu ->
                    text.append(launch.kernel()).append(": ").append(gpu.sentence()).append('\n')));
  }

  private void branches(StringBuilder text) {
    List<DivergenceResult.Branch> shown =
        result.branches().stream()
            .filter(branch ->
                all
                    || result.branches().size() <= FEW
                    || branch.verdict() == Spread.DIVERGENT
                    || !branch.assumption().isEmpty())
            .toList();
    for (DivergenceResult.Branch branch : shown) {
      text.append(
          "\n%s:%d in %s: %s\n  %s\n"
              .formatted(
                  branch.place(),
                  branch.column(),
                  branch.kernel(),
                  branch.verdict().label(),
                  branch.reason())
              .replace(":0 in ", " in "));
      if (branch.executions() != null) {
        text.append("  ").append(branch.countsSentence()).append('\n');
      }
    }
    if (shown.size() < result.branches().size()) {
      text.append("\nThe other ")
          .append(result.branches().size() - shown.size())
          .append(" are uniform; --all lists them.\n");
    }
  }

  private void fusions(StringBuilder text) {
    if (!fused) {
      long proposed =
          result.fusions().stream()
              .filter(fusion -> fusion.status() == Decision.Status.PROPOSED)
              .count();
      text.append(
          proposed == 0
              ? ""
              : "\n--fuse is predicted to gain at "
                  + Formats.counted(proposed, "branch", "branches")
                  + ".\n");
      return;
    }
    text.append(
        result.fusions().isEmpty()
            ? "\nNo divergent branch has two arms to fuse.\n"
            : "\nFusion:\n");
    for (DivergenceResult.Fusion fusion : result.fusions()) {
      text.append(
          "%s:%d in %s: %s\n  %s\n"
              .formatted(
                  fusion.file(),
                  fusion.line(),
                  String.join(", ", fusion.kernels()),
                  fusion.status().label(),
                  fusion.reason()));
    }
    if (result.files().isEmpty()
        && result.fusions().stream().anyMatch(fusion -> fusion.status().isKept())) {
      text.append("Take the fused IR and PTX with --export DIR.\n");
    }
  }
}
