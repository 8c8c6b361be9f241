package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.Journal;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.model.Predictor;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Searches for faster pass lists for a project's hot files. */
public final class Tuner {
  /** The part of the budget that is left for shrinking where nothing is measured. */
  private static final double UNMEASURED_FINISH = 0.15;

  private final Workspace workspace;
  private final TuneRequest request;
  private final Steering steering;
  private final TuningListener listener;
  private final Job job;
  private final SearchClock clock;
  private final Set<String> notes = new LinkedHashSet<>();

  private Tuner(
      Workspace workspace,
      TuneRequest request,
      Steering steering,
      TuningListener listener,
      Job job) {
    this.workspace = workspace;
    this.request = request;
    this.steering = steering;
    this.listener = listener;
    this.job = job;
    clock = new SearchClock(steering, job);
  }

  /**
   * Searches and stores the result. If it is cancelled, the next search goes on from its trials.
   */
  public static TuneResult tune(
      Workspace workspace,
      TuneRequest request,
      Steering steering,
      TuningListener listener,
      Job job) {
    return new Tuner(workspace, request, steering, listener, job).run();
  }

  /** What the last search of the sources as they are now came up with, if anything won. */
  public static Optional<Recipe> lastWinner(Workspace workspace, Job job) {
    return winners(workspace, workspace.builder().build(Variant.BASELINE, job)).latest(1).stream()
        .findFirst();
  }

  private static Journal<Recipe> winners(Workspace workspace, Build baseline) {
    return workspace.store().journal("tuning/winner/" + baseline.key(), Recipe.class);
  }

  private TuneResult run() {
    // Thousands of compiler calls would bury the log, and their progress the search's own.
    Job quiet = Job.silent();
    try (var _ = job.onCancel(quiet::cancel)) {
      Parts parts = prepare(quiet);
      try (var kiln = new Kiln(workshop(workspace, parts.baseline()), quiet);
          Timekeeper timekeeper = request.measure() ? timekeeper(parts.baseline(), quiet) : null) {
        Aim aim = aim(parts, kiln.workshop());
        notes.addAll(aim.notes());
        listener.aimed(aim.files());
        try (Guide guide =
            parts.predictor() == null
                ? null
                : new Guide(workspace, parts.predictor(), kiln, aim, parts.setting(), quiet)) {
          var ledger = new Ledger(journal(parts, aim), listener, clock);
          var trials = new Trials(parts.space(), kiln, ledger, guide, timekeeper);
          return search(
              new Session(
                  request,
                  steering,
                  clock,
                  parts.space(),
                  aim,
                  kiln,
                  ledger,
                  trials,
                  guide,
                  timekeeper,
                  job),
              parts);
        }
      }
    }
  }

  private record Parts(
      Build baseline,
      SearchSpace space,
      @Nullable Predictor predictor,
      String platform,
      String setting) {}

  /** All that can be refused is refused here, before the program runs. */
  private Parts prepare(Job quiet) {
    boolean guided = request.strategy() == TuneRequest.Strategy.MODEL;
    if (!guided && !request.measure()) {
      throw HotloopException.badInput(
          "A random or genetic search must run the program.",
          "Leave out --no-measure or --strategy.");
    }
    SearchSpace space = space(quiet);
    String host = Platforms.host(workspace.toolchain(), quiet);
    Predictor predictor =
        guided ? Predictor.load(workspace.toolchain(), request.platform(), quiet) : null;
    String platform = Objects.requireNonNullElse(request.platform(), host);
    if (request.measure() && !platform.equals(host)) {
      throw HotloopException.badInput(
          "This machine is a " + host + ", so it cannot measure for " + platform + ".",
          "Add --no-measure, or leave out --platform.");
    }
    Build baseline = workspace.builder().build(Variant.BASELINE, job);
    notes.addAll(workspace.project().notes());
    notes.addAll(baseline.notes());
    notes.addAll(predictor == null ? List.of() : predictor.notes());
    return new Parts(
        baseline, space, predictor, platform, Setting.of(workspace.project(), baseline, platform));
  }

  private SearchSpace space(Job quiet) {
    SearchSpace space = SearchSpace.read(workspace.toolchain(), quiet);
    List<String> known = space.names();
    for (String name : request.banned()) {
      if (!known.contains(name) && !known.contains("-" + name)) {
        throw HotloopException.badInput(
            "The search uses no pass or option named " + name + ".",
            Spelling.nearest(name, known).map(near -> "Did you mean " + near + "?").orElse(""));
      }
    }
    if (request.polly() && !space.hasPolly()) {
      notes.add(
          "This LLVM has no Polly, which finds the largest gains in loops. See `hotloop doctor`.");
    }
    return (request.polly() ? space : space.withoutPolly()).banning(request.banned());
  }

  static Workshop workshop(Workspace workspace, Build baseline) {
    Workshop workshop = workspace.builder().workshop(baseline);
    if (workshop.files().isEmpty()) {
      workshop.close();
      throw HotloopException.badInput(
          "The project has no file that passes can run on.", "Tuning needs C, C++ or LLVM IR.");
    }
    return workshop;
  }

  /** The features of stored trials depend on the profile, so a setting keeps its first. */
  private Aim aim(Parts parts, Workshop workshop) {
    Aim aim =
        Aim.recalled(workspace.store(), parts.setting())
            .orElseGet(() ->
                request.measure()
                    ? Aim.byProfile(workspace, parts.baseline(), workshop, job)
                    : Aim.withoutRunning(workshop));
    aim.remember(workspace.store(), parts.setting());
    return aim;
  }

  private Timekeeper timekeeper(Build baseline, Job quiet) {
    job.progress("Running the baseline for its output and its time");
    return new Timekeeper(workspace, baseline, quiet);
  }

  /** Trials are kept apart wherever their features would differ. */
  private Journal<Ledger.Entry> journal(Parts parts, Aim aim) {
    Journal<Ledger.Entry> journal =
        workspace
            .store()
            .journal(
                String.join(
                    "/",
                    "tuning/trials",
                    parts.setting(),
                    request.strategy().name(),
                    Features.VERSION + (aim.hotness().isEmpty() ? "" : " profiled")),
                Ledger.Entry.class);
    if (!request.resume()) {
      journal.clear();
    }
    return journal;
  }

  private TuneResult search(Session session, Parts parts) {
    if (session.ledger().earlierTrials() > 0) {
      notes.add(
          "The search went on from " + session.ledger().earlierTrials() + " earlier candidates.");
    }
    Answer answer;
    try {
      Timekeeper timekeeper = session.timekeeper();
      if (timekeeper == null) {
        new SearchLoop(session, () -> UNMEASURED_FINISH * session.budget()).run();
        listener.finishing();
        answer = Unmeasured.answer(workspace, session, Objects.requireNonNull(session.guide()));
        notes.add(
            "Predicted and unchecked: the program was not run. Compare the recipe with your build before you rely on its speed or on the last bits of its results.");
      } else {
        var confirmation = new Confirmation(workspace, session, timekeeper, notes::add);
        new SearchLoop(session, confirmation::expectedSeconds).run();
        listener.finishing();
        answer = confirmation.answer();
      }
    } finally {
      session.save();
    }
    List<Trial> trials = session.ledger().trials();
    var result =
        new TuneResult(
            answer.outcome(),
            Answer.recipe(answer.winners()),
            answer.winners(),
            answer.comparison(),
            answer.forecast(),
            answer.ownCompiler(),
            parts.platform(),
            session.aim().files(),
            trials,
            request.measure() ? (int) trials.stream().filter(Trial::hasRun).count() : 0,
            clock.seconds(),
            List.copyOf(notes));
    workspace.store().save(TuneResult.KIND, result.title(), result, List.of());
    Journal<Recipe> winners = winners(workspace, parts.baseline());
    if (result.won()) {
      winners.put(Map.of("winner", result.recipe()));
    } else {
      winners.clear();
    }
    return result;
  }
}
