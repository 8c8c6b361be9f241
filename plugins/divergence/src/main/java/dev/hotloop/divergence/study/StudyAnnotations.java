package dev.hotloop.divergence.study;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Layer;
import dev.hotloop.divergence.analysis.Spread;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What the viewer shows of a study. */
public final class StudyAnnotations {
  private final Study study;
  private final Path root;
  private final Map<Anchor, Double> heat = new HashMap<>();
  private final Map<Anchor, List<DivergenceResult.Branch>> byLine = new LinkedHashMap<>();
  private final List<Annotations.Range> ranges = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  public StudyAnnotations(Study study, Path root) {
    this.study = study;
    this.root = root;
  }

  public static String rangeId(int branch) {
    return "branch:" + branch;
  }

  public Anchor anchor(String file, int line) {
    return Anchor.source(root.resolve(file).toString(), line);
  }

  public Annotations build() {
    List<DivergenceResult.Branch> branches = study.result().branches();
    double wasted = branches.stream().mapToDouble(StudyAnnotations::wasted).sum();
    for (int index = 0; index < branches.size(); index++) {
      add(
          branches.get(index),
          rangeId(index),
          wasted == 0 ? 0 : wasted(branches.get(index)) / wasted);
    }
    for (DivergenceResult.Hazard hazard : study.result().findings()) {
      Finding.Severity severity =
          switch (hazard.kind()) {
            case BARRIER -> Finding.Severity.ERROR;
            case SCATTERED -> Finding.Severity.INFO;
            default -> Finding.Severity.WARNING;
          };
      findings.add(
          new Finding(
              anchor(hazard.file(), hazard.line()),
              severity,
              hazard.kernel(),
              hazard.summary(),
              hazard.reason(),
              hazard.remedy()));
    }
    return new Annotations(List.of(column()), heat, ranges, findings, study.tints());
  }

  private static double wasted(DivergenceResult.Branch branch) {
    return Objects.requireNonNullElse(branch.wastedLaneCycles(), 0L);
  }

  private void add(DivergenceResult.Branch branch, String id, double share) {
    Anchor head = anchor(branch.file(), branch.line());
    String listing = root.resolve(branch.unit()).toString();
    List<Anchor> places =
        Stream.concat(
                Stream.of(head),
                branch.irLines().stream().map(line -> new Anchor(Layer.IR, listing, line)))
            .toList();
    boolean divergent = branch.verdict() == Spread.DIVERGENT;
    // Of several branches on a line, a click picks the one with the greatest share.
    ranges.add(
        new Annotations.Range(
            id,
            "Branch at line " + branch.line(),
            1,
            Math.max(share, divergent ? Double.MIN_NORMAL : 0),
            head,
            places.stream()
                .map(at ->
                    new Annotations.Span(at.layer(), at.listing(), at.position(), at.position()))
                .toList()));
    byLine.computeIfAbsent(head, _ -> new ArrayList<>()).add(branch);
    if (share > 0) {
      heat.merge(head, share, Double::sum);
      places.stream()
          .skip(1)
          .forEach(at -> heat.merge(at, share / branch.irLines().size(), Double::sum));
    }
    if (divergent) {
      findings.add(
          new Finding(
              head,
              Finding.Severity.INFO,
              branch.kernel(),
              "A divergent branch",
              (branch.reason() + " " + branch.countsSentence()).strip(),
              ""));
    }
  }

  private Annotations.Column column() {
    boolean ran = study.result().provenance() != null;
    var cells = new HashMap<Anchor, Annotations.Cell>();
    byLine.forEach((line, branches) -> {
      DivergenceResult.Branch worst =
          Collections.max(
              branches,
              Comparator.comparing(DivergenceResult.Branch::verdict)
                  .thenComparingDouble(StudyAnnotations::wasted));
      cells.put(line, new Annotations.Cell(worst.splits(), worst.verdict() == Spread.UNIFORM));
    });
    return new Annotations.Column(
        "splits",
        "How often the line's worst branch splits a warp: never, by the analysis; or the share of its executions in which it did",
        ran ? Provenance.SIMULATED : Provenance.PREDICTED,
        cells);
  }
}
