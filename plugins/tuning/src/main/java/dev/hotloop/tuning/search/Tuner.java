package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.JobListener;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.Journal;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.tuning.features.FeatureReader;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.model.Predictor;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Searches for faster pass lists for a project's hot files. */
public final class Tuner {
  /** The part of the budget that is left for shrinking where nothing is measured. */
  private static final double UNMEASURED_FINISH = 0.15;

  private static final int MOST_NAMED_FILES = 5;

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

  private TuneResult run() {
    // Thousands of compiler calls would bury the log, and their progress the search's own.
    Job quiet =
        new Job(
            new JobListener() {
              @Override
              public void note(String text) {
                job.note(text);
              }
            });
    try (var _ = job.onCancel(quiet::cancel);
        var reader = new FeatureReader(workspace.toolchain())) {
      if (request.strategy() == TuneRequest.Strategy.MODEL) {
        reader.warmUp(quiet);
      }
      Parts parts = prepare(quiet);
      try (var kiln =
              new Kiln(workshop(workspace, parts.baseline()), Rounding.of(workspace), quiet);
          Timekeeper timekeeper = request.measure() ? timekeeper(parts.baseline(), quiet) : null) {
        // After the first run, which may write a file that an argument names.
        String setting = Setting.of(workspace, parts.baseline(), parts.platform());
        Aim aim = aim(parts, setting, kiln.workshop());
        notes.addAll(aim.notes());
        listener.aimed(aim.files());
        try (Guide guide =
            parts.predictor() == null
                ? null
                : new Guide(workspace, parts.predictor(), reader, kiln, aim, setting, quiet)) {
          String series = series(setting, aim);
          var ledger = new Ledger(journal(series), listener, clock, obeysBans(parts.space()));
          Dispatcher dispatcher =
              workspace
                  .measurer()
                  .batches()
                  .filter(_ -> request.measure())
                  .map(batches ->
                      new Dispatcher(batches, series, parts.baseline(), ledger, steering, job))
                  .orElse(null);
          var trials = new Trials(parts.space(), kiln, ledger, guide, timekeeper, dispatcher);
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
      Build baseline, SearchSpace space, @Nullable Predictor predictor, String platform) {}

  /** All that can be refused is refused here, before the program runs. */
  private Parts prepare(Job quiet) {
    boolean guided = request.strategy() == TuneRequest.Strategy.MODEL;
    if (!guided && !request.measure()) {
      throw HotloopException.badInput(
          "A random or genetic search must run the program.",
          "Leave out --no-measure or --strategy.");
    }
    SearchSpace space = space(quiet);
    String host = Platforms.of(workspace, quiet);
    Predictor predictor = guided ? Predictor.load(workspace, request.platform(), quiet) : null;
    String platform = Objects.requireNonNullElse(request.platform(), host);
    if (request.measure() && !platform.equals(host)) {
      throw HotloopException.badInput(
          workspace.device().map(device -> device.target().name()).orElse("This machine")
              + " is a "
              + host
              + ", so it cannot measure for "
              + platform
              + ".",
          "Add --no-measure, or leave out --platform.");
    }
    Build baseline = workspace.builder().build(Variant.BASELINE, job);
    notes.addAll(workspace.project().notes());
    notes.addAll(baseline.notes());
    notes.addAll(predictor == null ? List.of() : predictor.notes());
    return new Parts(baseline, space, predictor, platform);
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
  private Aim aim(Parts parts, String setting, Workshop workshop) {
    Aim aim =
        Aim.recalled(workspace.store(), setting)
            .orElseGet(() ->
                request.measure()
                    ? Aim.byProfile(workspace, parts.baseline(), workshop, job)
                    : Aim.withoutRunning(workshop));
    aim.remember(workspace.store(), setting);
    return request.sources().isEmpty() ? aim : aim.narrowedTo(request.sources(), workshop);
  }

  private Timekeeper timekeeper(Build baseline, Job quiet) {
    job.progress("Running the baseline for its output and its time");
    return new Timekeeper(workspace, baseline, quiet);
  }

  private Predicate<Optimization> obeysBans(SearchSpace whole) {
    var narrowed = new ConcurrentHashMap<Set<String>, SearchSpace>();
    return list -> narrowed.computeIfAbsent(steering.banned(), whole::banning).allows(list);
  }

  /** Trials are kept apart wherever their features would differ. */
  private String series(String setting, Aim aim) {
    return String.join(
        "/",
        "tuning/trials",
        setting,
        request.strategy().name(),
        Features.VERSION + (aim.hotness().isEmpty() ? "" : " profiled"));
  }

  private Journal<Ledger.Entry> journal(String series) {
    Journal<Ledger.Entry> journal = workspace.store().journal(series, Ledger.Entry.class);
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
    Build judged = parts.baseline();
    try {
      Timekeeper timekeeper = session.timekeeper();
      if (timekeeper == null) {
        new SearchLoop(session, () -> UNMEASURED_FINISH * session.budget()).run();
        listener.finishing();
        answer = Unmeasured.answer(workspace, session, Objects.requireNonNull(session.guide()));
        notes.add(
            "Predicted and unchecked: the program was not run. Compare the recipe with your build before you rely on its speed or on the last bits of its results.");
        if (Confirmation.hasOwnCompiler(workspace.project())) {
          notes.add(
              "The prediction is over clang's baseline. The build by the project's own compiler may be faster than either.");
        }
      } else {
        session.trials().collectEarlier();
        var confirmation = new Confirmation(workspace, session, timekeeper, judged, notes::add);
        new SearchLoop(session, confirmation::expectedSeconds).run();
        listener.finishing();
        answer = confirmation.answer();
        judged = confirmation.baseline();
      }
    } catch (CancellationException e) {
      session.ledger().forgetUnsavedFailures();
      throw e;
    } finally {
      session.save();
    }
    noteWhatWasLeftOut(session);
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
            parts.predictor() == null ? Provenance.MEASURED : parts.predictor().labels(),
            session.aim().files(),
            trials,
            request.measure() ? (int) trials.stream().filter(Trial::hasRun).count() : 0,
            clock.seconds(),
            List.copyOf(notes));
    Winners.save(workspace, judged, result, request.sources().isEmpty(), job);
    return result;
  }

  /** Or "nothing won" would seem to be about lists and files that had no chance. */
  private void noteWhatWasLeftOut(Session session) {
    List<Trial> trials = session.ledger().trials();
    SearchSpace space = session.space();
    trials.stream()
        .filter(trial -> trial.pinned() && !space.allows(trial.optimization()))
        .forEach(trial ->
            notes.add(
                "The pinned "
                    + trial.name()
                    + " uses something that is banned, so it could not win."));

    Set<String> tried = trials.stream().map(Trial::file).collect(Collectors.toSet());
    List<String> untried =
        session.aim().files().stream()
            .map(HotFile::file)
            .filter(file -> !tried.contains(file))
            .toList();
    if (!untried.isEmpty()) {
      notes.add(
          "The search ended before it reached "
              + (untried.size() > MOST_NAMED_FILES
                  ? untried.size() + " of the files"
                  : String.join(", ", untried))
              + ". Search for longer.");
    }
  }
}
