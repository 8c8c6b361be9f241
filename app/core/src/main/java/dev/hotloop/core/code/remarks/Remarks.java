package dev.hotloop.core.code.remarks;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Finding.Severity;
import dev.hotloop.core.code.names.SymbolNames;
import dev.hotloop.core.job.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns LLVM's optimisation remarks into findings: one per line and subject, and no noise. */
public final class Remarks {
  private static final String VECTORIZER = "loop-vectorize";

  /** These accompany a better reason, or concern a loop that the vectoriser made itself. */
  private static final Set<String> SAY_NOTHING =
      Set.of("CantVectorizeInstruction", "InterleavingNotBeneficial", "AllDisabled");

  /** After these reasons, LLVM 22 says no more of a loop. */
  private static final Set<String> WITHOUT_VERDICT =
      Set.of("PotentiallyFaultingLoadsNotSupported", "UncountableEarlyExitLoopsDisabled");

  private static final Comparator<Finding> USEFUL_FIRST =
      Comparator.comparingInt((Finding finding) ->
              switch (finding.severity()) {
                case ERROR, WARNING -> 0;
                case GOOD -> 1;
                case INFO -> 2;
              })
          .thenComparing(finding -> finding.anchor().listing())
          .thenComparingLong(finding -> finding.anchor().position());

  private record Subject(Anchor anchor, int column, String summary) {}

  private record CompiledLoop(String function, String file, int line, int column) {
    static CompiledLoop of(Remark remark) {
      return new CompiledLoop(remark.function(), remark.file(), remark.line(), remark.column());
    }
  }

  private final SymbolNames names;
  private final Map<Subject, Finding> findings = new LinkedHashMap<>();

  public Remarks(SymbolNames names) {
    this.names = names;
  }

  /** The remarks of interest in one unit's optimisation record. */
  public static final class Unit {
    private final List<Remark> remarks;

    public Unit(Path record, Job job) {
      remarks = RemarkFile.read(record, Remarks::isOfInterest, job);
    }
  }

  /** Adds one unit's remarks. The files give the absolute path for each name that they use. */
  public void add(Unit unit, Map<String, String> files, Job job) {
    List<Remark> remarks = unit.remarks;
    names.learn(remarks.stream().map(remark -> remark.value("Callee")).toList(), job);
    var reasons = new ArrayList<Remark>();
    var vectorized = new HashSet<CompiledLoop>();
    for (Remark remark : remarks) {
      if (!reasons.isEmpty() && !reasons.getLast().function().equals(remark.function())) {
        reasons.clear();
      }
      // The vectoriser gives its reasons first, at the offending lines, and then its verdict.
      if (remark.pass().equals(VECTORIZER)
          && remark.kind().startsWith("Analysis")
          && !WITHOUT_VERDICT.contains(remark.name())) {
        reasons.add(remark);
        continue;
      }
      String file = files.get(remark.file());
      if (file != null && remark.line() > 0) {
        Anchor anchor = Anchor.source(file, remark.line());
        if (remark.name().equals("Vectorized")) {
          vectorized.add(CompiledLoop.of(remark));
          keep(remark, vectorized(anchor, remark));
        } else if (remark.pass().equals(VECTORIZER)) {
          keep(remark, notVectorized(anchor, remark, reasons));
        } else if (!vectorized.contains(CompiledLoop.of(remark))) {
          // After vectorising, the counts of other passes are no longer the source's iterations.
          keep(remark, other(anchor, remark));
        }
      }
      reasons.clear();
    }
  }

  public List<Finding> findings() {
    return findings.values().stream().distinct().sorted(USEFUL_FIRST).toList();
  }

  private static boolean isOfInterest(String pass, String name) {
    return switch (pass) {
      case VECTORIZER -> !SAY_NOTHING.contains(name);
      case "loop-unroll" -> name.equals("FullyUnrolled") || name.equals("PartialUnrolled");
      case "inline" -> name.equals("TooCostly") || name.equals("NeverInline");
      case "licm" -> name.equals("LoadWithLoopInvariantAddressInvalidated");
      case "slp-vectorizer" ->
          name.equals("StoresVectorized") || name.equals("VectorizedHorizontalReduction");
      case "loop-idiom" -> name.startsWith("ProcessLoop");
      case "loop-interchange" -> name.equals("Interchanged");
      case "loop-distribute" -> name.equals("Distribute");
      default -> false;
    };
  }

  /** Inlined copies and template instances repeat a remark; the first one speaks for them all. */
  private void keep(Remark remark, Optional<Finding> finding) {
    finding.ifPresent(found ->
        findings.putIfAbsent(new Subject(found.anchor(), remark.column(), found.summary()), found));
  }

  private static Optional<Finding> vectorized(Anchor anchor, Remark remark) {
    String interleaved = remark.value("InterleaveCount");
    return finding(
        anchor,
        Severity.GOOD,
        remark,
        "Loop vectorised, "
            + remark.value("VectorizationFactor")
            + " wide"
            + (interleaved.matches("1?") ? "" : ", interleaved by " + interleaved),
        "",
        "");
  }

  private static Optional<Finding> notVectorized(
      Anchor anchor, Remark verdict, List<Remark> reasons) {
    var causes = new ArrayList<>(reasons);
    if (!verdict.passed() && !verdict.name().equals("MissedDetails")) {
      causes.add(verdict);
    }
    if (causes.isEmpty()) {
      // As at -O1, where the vectoriser looks only at loops with a pragma.
      return Optional.empty();
    }
    causes.sort(Comparator.comparing(Obstacle::of));
    var sentences = new LinkedHashSet<String>();
    causes.forEach(cause -> sentences.add(Obstacle.of(cause).reason(cause, verdict)));
    Obstacle main = Obstacle.of(causes.getFirst());
    return finding(
        anchor,
        main == Obstacle.DISABLED ? Severity.INFO : Severity.WARNING,
        verdict,
        "Loop not vectorised",
        String.join(" ", sentences),
        main.remedy());
  }

  private Optional<Finding> other(Anchor anchor, Remark remark) {
    return switch (remark.name()) {
      case "TooCostly", "NeverInline" -> notInlined(anchor, remark);
      case "LoadWithLoopInvariantAddressInvalidated" ->
          finding(
              anchor,
              Severity.INFO,
              remark,
              "Load not moved out of the loop",
              "Its address does not change, but a store or call in the loop may change the value.",
              "If the value stays the same, copy it to a local variable before the loop.");
      case "FullyUnrolled" ->
          good(
              anchor,
              remark,
              "Loop fully unrolled, " + remark.value("UnrollCount") + " iterations");
      case "PartialUnrolled" ->
          good(anchor, remark, "Loop unrolled by " + remark.value("UnrollCount"));
      case "StoresVectorized" -> good(anchor, remark, "Adjacent stores vectorised");
      case "VectorizedHorizontalReduction" -> good(anchor, remark, "Reduction vectorised");
      case "Interchanged" -> good(anchor, remark, "Loop interchanged with the one around it");
      case "Distribute" -> good(anchor, remark, "Loop split into several");
      default ->
          good(
              anchor,
              remark,
              "Stores replaced by one call of "
                  + remark.value("NewFunction").replaceFirst("^llvm\\.(\\w+).*", "$1"));
    };
  }

  private Optional<Finding> notInlined(Anchor anchor, Remark remark) {
    String callee = remark.value("Callee");
    if (callee.startsWith("__clang_")) {
      return Optional.empty();
    }
    String summary = names.shortName(callee) + " not inlined";
    if (remark.name().equals("NeverInline")) {
      String reason = Remark.clause(remark.value("Reason"));
      return finding(
          anchor, Severity.INFO, remark, summary, reason.isEmpty() ? "" : reason + ".", "");
    }
    return finding(
        anchor,
        Severity.INFO,
        remark,
        summary,
        "Its cost is %s, and the threshold here is %s."
            .formatted(remark.value("Cost"), remark.value("Threshold")),
        "If the call is hot, move its rare paths to another function, or mark it always_inline.");
  }

  private static Optional<Finding> good(Anchor anchor, Remark remark, String summary) {
    return finding(anchor, Severity.GOOD, remark, summary, "", "").filter(_ -> remark.passed());
  }

  private static Optional<Finding> finding(
      Anchor anchor,
      Severity severity,
      Remark remark,
      String summary,
      String reason,
      String remedy) {
    return Optional.of(new Finding(anchor, severity, remark.pass(), summary, reason, remedy));
  }
}
