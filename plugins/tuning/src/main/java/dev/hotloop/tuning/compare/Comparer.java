package dev.hotloop.tuning.compare;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.profile.Profiler;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.LineMap;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two variants from build to stored result: the verdict, their code, and their loops. */
public final class Comparer {
  /** A result with A's and B's code, or with none if that could not be read. */
  public record Outcome(CompareResult result, List<CodeSnapshot> code) {}

  private record Loops(@Nullable Provenance source, List<LoopRow> rows) {
    static final Loops NONE = new Loops(null, List.of());
  }

  private final Workspace workspace;
  private final Matchup matchup;
  private final Job job;
  private final Remarks notes = new Remarks();

  private Comparer(Workspace workspace, Matchup matchup, Job job) {
    this.workspace = workspace;
    this.matchup = matchup;
    this.job = job;
  }

  /** Compares and stores. A verdict is stored even if the job is cancelled after it was reached. */
  public static Outcome compare(
      Workspace workspace, Matchup matchup, TimingPlan plan, boolean withLoops, Job job) {
    return new Comparer(workspace, matchup, job).run(plan, withLoops);
  }

  public static Outcome reopen(Store store, StoredResult stored) {
    return new Outcome(store.payload(stored, CompareResult.class), store.code(stored));
  }

  private Outcome run(TimingPlan plan, boolean withLoops) {
    notes.addAll(workspace.project().notes());
    var outlines = new Outlines(workspace);
    var a = new CompareResult.Side(matchup.a(), outlines.of(matchup.a().recipe(), job));
    var b = new CompareResult.Side(matchup.b(), outlines.of(matchup.b().recipe(), job));
    Judge.Judgement judgement = new Judge(workspace, plan, notes, job).judge(matchup);
    Comparison comparison = judgement.comparison();
    notes.addAll(comparison.notes());

    List<CodeSnapshot> code = List.of();
    Loops loops = Loops.NONE;
    try {
      code = notes.attempt("The code cannot be shown", () -> readCode(judgement)).orElse(code);
      if (withLoops && comparison.speedup() != null) {
        loops = notes.attempt("No figures per loop", () -> profile(judgement)).orElse(loops);
      }
    } catch (CancellationException e) {
      notes.add("Cancelled after the verdict, before the loops were profiled.");
    }
    var result =
        new CompareResult(
            a,
            b,
            comparison,
            judgement.compiler(),
            judgement.own(),
            matchup.edit(),
            loops.source(),
            loops.rows(),
            notes.all());
    workspace.store().keep(CompareResult.KIND, result.title(), result, code, job);
    job.checkCancelled();
    return new Outcome(result, code);
  }

  private List<CodeSnapshot> readCode(Judge.Judgement judgement) {
    Build a = build(matchup.a());
    Build b = build(matchup.b());
    if (matchup.edit() != null && judgement.comparison().verdict() == Verdict.WRONG) {
      // Otherwise the next edit would be checked against this one's wrong output.
      workspace.builder().forgetVersion(b);
      notes.add(
          "Your next edit is compared with the same version before. If the new output is what you want, profile this version first: that makes it the one to compare with.");
    }
    if (!a.compiler().equals(judgement.compiler())) {
      notes.add(
          "The verdict is about builds by "
              + judgement.compiler()
              + ", the project's compiler. Code and loops are shown from builds by "
              + a.compiler()
              + ".");
    }
    job.progress("Reading both sides' code");
    return Stream.of(a, b)
        .map(build -> workspace.codeReader().read(build, job).snapshot())
        .toList();
  }

  private Loops profile(Judge.Judgement judgement) {
    Comparison comparison = judgement.comparison();
    Optional<Profiler> profiler = workspace.services().first(Profiler.class);
    if (profiler.isEmpty()) {
      notes.add("No figures per loop: no plugin offers a profiler.");
      return Loops.NONE;
    }
    Build buildA = build(matchup.a());
    Build buildB = build(matchup.b());
    Map<String, LineMap> changed = ChangedFiles.between(buildA, buildB);
    Profile a = profiler.get().profile(workspace, matchup.a(), job);
    // Two profiles of the same code would show nothing but their own noise.
    Profile b =
        comparison.identical() && changed.isEmpty()
            ? a
            : profiler.get().profile(workspace, matchup.b(), job);
    notes.addAll(a.notes());
    notes.addAll(b.notes());
    Provenance source = a.cycleSource() == b.cycleSource() ? a.cycleSource() : Provenance.ESTIMATED;
    List<LoopRow> rows = LoopMatcher.match(a, b, changed);
    boolean theseWereTimed = buildA.compiler().equals(judgement.compiler());
    return new Loops(source, theseWereTimed ? timed(rows, comparison) : rows);
  }

  private static List<LoopRow> timed(List<LoopRow> rows, Comparison comparison) {
    Double a = comparison.a() == null ? null : comparison.a().cpuSeconds();
    Double b = comparison.b() == null ? null : comparison.b().cpuSeconds();
    Interval whole = comparison.interval();
    if (a == null || b == null || whole == null) {
      return rows;
    }
    return rows.stream()
        .map(row -> row.timedAs(a, b, whole))
        .sorted(Comparator.comparingDouble(LoopRow::longestSeconds).reversed())
        .toList();
  }

  private Build build(Variant variant) {
    return workspace.builder().build(variant, job);
  }
}
