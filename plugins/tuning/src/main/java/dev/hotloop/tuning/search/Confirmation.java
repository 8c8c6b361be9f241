package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.tuning.compare.CompareResult;
import dev.hotloop.tuning.compare.Judge;
import dev.hotloop.tuning.compare.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ends a measured search: a play-off, shrinking, and a verdict from runs that chose nothing. */
final class Confirmation {
  private static final double PLAYOFF_SHARE = 0.05;
  private static final double SHRINK_SHARE = 0.1;
  private static final double MOST_SHRINK_SHARE = 0.25;
  private static final double VERDICT_SHARE = 0.05;

  /** The fewest runs of each side that a verdict takes, its checks included. */
  private static final int VERDICT_RUNS = 16;

  private static final double BUILD_SECONDS = 1.5;
  private static final int ATTEMPTS = 3;

  /** More would add little to any of the three steps. */
  private static final double LONGEST_BUDGET_SECONDS = 600;

  private final Workspace workspace;
  private final Session session;
  private final Timekeeper timekeeper;
  private final Consumer<String> notes;
  private final double budget;
  private final Build searched;
  private Build baseline;

  Confirmation(
      Workspace workspace,
      Session session,
      Timekeeper timekeeper,
      Build searched,
      Consumer<String> notes) {
    this.searched = searched;
    baseline = searched;
    this.workspace = workspace;
    this.session = session;
    this.timekeeper = timekeeper;
    this.notes = notes;
    budget = Math.min(session.budget(), LONGEST_BUDGET_SECONDS);
  }

  static boolean hasOwnCompiler(Project project) {
    return project.build().units().stream()
        .map(SourceUnit::compiler)
        .anyMatch(name -> !name.isEmpty() && !name.contains("clang"));
  }

  /** The one that the answer is about, which follows an edit during the search. */
  Build baseline() {
    return baseline;
  }

  /** Roughly how long {@link #answer} would take now. */
  double expectedSeconds() {
    double lead =
        session.aim().files().stream().mapToDouble(hot -> session.lead(hot.file())).max().orElse(1);
    double verdict =
        Math.max(
            2 * VERDICT_SHARE * budget,
            VERDICT_RUNS * timekeeper.baselineSeconds() * (1 + 1 / lead));
    double shrinking =
        session.aim().files().stream()
            .flatMap(hot -> session.ranking(hot.file()).stream().limit(1))
            .mapToDouble(this::shrinkingSeconds)
            .sum();
    return PLAYOFF_SHARE * budget
        + Math.min(MOST_SHRINK_SHARE * budget, shrinking)
        + BUILD_SECONDS
        + (hasOwnCompiler(workspace.project()) ? 2 : 1) * verdict;
  }

  /** Each change is left out once and timed a few times, and the winner is built twice more. */
  private double shrinkingSeconds(Trial leader) {
    double compile = session.kiln().compileSeconds(Candidate.of(leader));
    double run = timekeeper.baselineSeconds() / leader.gain();
    return (leader.changes().size() + 3) * (compile / Session.CORES + 3 * run) + 2 * compile;
  }

  Answer answer() {
    var plan = new TimingPlan(Duration.ofMillis((long) (VERDICT_SHARE * budget * 1e3)), true);
    measureStandIns();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      List<Trial> leaders = files().stream().map(this::leader).flatMap(Optional::stream).toList();
      if (leaders.isEmpty()) {
        break;
      }
      List<TuneResult.Winner> shrunk = leaders.stream().map(this::shrunk).toList();
      List<TuneResult.Winner> winners = worthwhile(shrunk);
      if (rejectFaulty(leaders, shrunk)) {
        continue;
      }
      session.save();
      session.clock().awaitResume();
      rebuildBaseline();
      Trial.Status status;
      String detail;
      try {
        Judge.Judgement judgement =
            Judge.againstBaseline(
                workspace,
                new Variant("tuned", Answer.recipe(winners), ""),
                plan,
                notes,
                session.job());
        Comparison.WrongOutput wrong = judgement.comparison().wrong();
        if (wrong == null) {
          return judged(winners, judgement);
        }
        status = Trial.Status.WRONG;
        detail = wrong.difference().describe();
      } catch (HotloopException e) {
        if (e.kind() == HotloopException.Kind.TOOL_MISSING) {
          throw e;
        }
        // The baseline's own faults end the search here; any other is the winner's.
        timekeeper.timeBaseline();
        status = Trial.Status.BUILD_FAILED;
        detail = Trials.cause(e);
      }
      requireUnedited(detail);
      List<String> judged = winners.stream().map(TuneResult.Winner::file).toList();
      reject(
          leaders.stream().filter(trial -> judged.contains(trial.file())).toList(), status, detail);
    }
    notes.accept("No candidate beat the baseline, so your build stands.");
    rebuildBaseline();
    Comparison alone =
        workspace
            .measurer()
            .compare(
                baseline, baseline, baseline, new TimingPlan(Duration.ZERO, true), session.job());
    return unchanged(alone);
  }

  /** A list that is wrong only now and then may have shown it while it was shrunk. */
  private boolean rejectFaulty(List<Trial> leaders, List<TuneResult.Winner> shrunk) {
    boolean any = false;
    for (int at = 0; at < leaders.size(); at++) {
      Trial leader = leaders.get(at);
      var pricing = new TimedPricing(session.kiln(), timekeeper, leader.file());
      Optional<Referee.Outcome> fault =
          Stream.of(leader.optimization(), shrunk.get(at).optimization())
              .flatMap(list -> pricing.faultOf(list).stream())
              .findFirst();
      fault.ifPresent(outcome -> session.trials().enter(leader.number(), outcome));
      any |= fault.isPresent();
    }
    return any;
  }

  private void rebuildBaseline() {
    baseline = workspace.builder().build(Variant.BASELINE, session.job());
    if (!baseline.key().equals(searched.key())) {
      notes.accept(
          "The sources changed during the search. The verdict is about the new text, and all else about the old.");
    }
  }

  /** The trials are of the old text, and must not take the blame for the new. */
  private void requireUnedited(String failure) {
    rebuildBaseline();
    if (!baseline.key().equals(searched.key())) {
      throw HotloopException.badInput(
          "The sources changed during the search, and the winner fails on the new text: " + failure,
          "Tune again. If you undo the edit first, the search goes on from its trials.");
    }
  }

  /** A ban may have hit a leader whose code another list gives too. */
  private void measureStandIns() {
    for (String file : files()) {
      session.trials().measure(session.ledger().standIns(file, session.lead(file)), () -> true);
    }
  }

  /**
   * One file's gain would carry the others' lists through the verdict, even one that led by luck
   * and costs time. So each must beat the baseline alone, unless none does.
   */
  private List<TuneResult.Winner> worthwhile(List<TuneResult.Winner> winners) {
    if (winners.size() < 2) {
      return winners;
    }
    List<TuneResult.Winner> kept = winners.stream().filter(this::beatsBaseline).toList();
    return kept.isEmpty() ? winners : kept;
  }

  private boolean beatsBaseline(TuneResult.Winner winner) {
    session.clock().awaitResume();
    var pricing = new TimedPricing(session.kiln(), timekeeper, winner.file());
    Optimization plain = Optimization.AS_CONFIGURED;
    try {
      if (pricing.code(winner.optimization()).equals(pricing.code(plain))) {
        return false;
      }
    } catch (HotloopException e) {
      return false;
    }
    return pricing.against(winner.optimization(), List.of(plain)).getOrDefault(plain, 0.0) > 1;
  }

  /** The hot files, and any other that the user gave a list for. */
  private List<String> files() {
    return Stream.concat(
            session.aim().files().stream().map(HotFile::file),
            session.ledger().trials().stream().filter(Trial::pinned).map(Trial::file))
        .distinct()
        .toList();
  }

  private Optional<Trial> leader(String file) {
    session.job().progress("Timing the leaders for " + file + " again");
    return Playoff.run(session, file, PLAYOFF_SHARE * budget * session.aim().share(file)).stream()
        .filter(session.trials()::isRepeatable)
        .findFirst();
  }

  private TuneResult.Winner shrunk(Trial trial) {
    session.job().progress("Shrinking the list for " + trial.file());
    double allowed =
        Math.clamp(shrinkingSeconds(trial), SHRINK_SHARE * budget, MOST_SHRINK_SHARE * budget);
    double until = session.clock().seconds() + allowed * session.aim().share(trial.file());
    return new Shrinker(
            session.space(),
            new TimedPricing(session.kiln(), timekeeper, trial.file()),
            () -> session.clock().seconds() < until)
        .shrink(trial.file(), trial.optimization());
  }

  private void reject(List<Trial> leaders, Trial.Status status, String detail) {
    leaders.forEach(
        trial -> session.trials().reject(trial.number(), status, "In the confirmation: " + detail));
    notes.accept(
        "Left out after failing the confirmation: "
            + leaders.stream().map(Trial::name).collect(Collectors.joining(", "))
            + ".");
  }

  private Answer judged(List<TuneResult.Winner> winners, Judge.Judgement judgement) {
    Comparison comparison = judgement.comparison();
    if (comparison.verdict() != Verdict.FASTER) {
      notes.accept(
          "The best candidate was not faster in fresh runs, with a "
              + Wording.speedup(
                  Objects.requireNonNull(comparison.speedup()),
                  Objects.requireNonNull(comparison.interval()))
              + ", so your build stands.");
      return unchanged(comparison);
    }
    comparison.notes().forEach(notes);
    CompareResult.OwnBuild own = judgement.own();
    TuneResult.Outcome outcome =
        own == null
            ? TuneResult.Outcome.FASTER
            : against(own, Objects.requireNonNull(comparison.b()));
    if (own != null && outcome != TuneResult.Outcome.FASTER) {
      notes.accept(
          "The list beats clang's baseline, but not the build by "
              + own.compiler()
              + ", so your build stands.");
    }
    return new Answer(outcome, winners, comparison, null, own);
  }

  /** Builds whose outputs differ are timed apart, and then only their intervals can tell. */
  private static TuneResult.Outcome against(CompareResult.OwnBuild own, Timing tuned) {
    Interval theirs = own.timing().interval();
    boolean apart = own.verdict() == null;
    if (apart
        ? tuned.interval().high() * Playoff.LEAST_GAIN < theirs.low()
        : own.verdict() == Verdict.FASTER) {
      return TuneResult.Outcome.FASTER;
    }
    return (apart
            ? tuned.interval().low() > theirs.high() * Playoff.LEAST_GAIN
            : own.verdict() == Verdict.SLOWER)
        ? TuneResult.Outcome.SLOWER
        : TuneResult.Outcome.NO_DIFFERENCE;
  }

  /** The answer is the baseline itself, whose speed-up is exactly 1. */
  private Answer unchanged(Comparison timed) {
    timed.notes().stream()
        .filter(note -> note.startsWith("Unchecked") || !timed.identical())
        .forEach(notes);
    return new Answer(
        TuneResult.Outcome.NO_DIFFERENCE,
        List.of(),
        new Comparison(
            Verdict.NO_DIFFERENCE,
            1.0,
            new Interval(1, 1),
            timed.a(),
            timed.a(),
            timed.checked(),
            true,
            null,
            List.of()),
        null,
        null);
  }
}
