package dev.hotloop.tuning.search;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.space.Change;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries candidates from a list to a time, and writes each outcome into the ledger. */
final class Trials {
  private static final String BASELINE = "the baseline";

  /** One run can be lucky, so whatever would lead narrowly gets this many. */
  private static final int LEADER_RUNS = 3;

  private static final double CLEAR_LEAD = 1.25;

  private final SearchSpace space;
  private final Kiln kiln;
  private final Ledger ledger;
  private final @Nullable Guide guide;
  private final @Nullable Timekeeper timekeeper;
  private final @Nullable Dispatcher dispatcher;

  /**
   * @param guide null for a search without the predictor
   * @param timekeeper null if the program must not run
   * @param dispatcher null unless the target is a cluster
   */
  Trials(
      SearchSpace space,
      Kiln kiln,
      Ledger ledger,
      @Nullable Guide guide,
      @Nullable Timekeeper timekeeper,
      @Nullable Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
    this.space = space;
    this.kiln = kiln;
    this.ledger = ledger;
    this.guide = guide;
    this.timekeeper = timekeeper;
  }

  /** Compiles a file's baseline, so that candidates with its code are known for what they are. */
  void prepare(String file) {
    ledger.claim(file, kiln.code(Candidate.baseline(file)), BASELINE);
  }

  /** Runs a new candidate's passes and predicts its time. Thread-safe. */
  Ledger.Entry screen(Candidate candidate) {
    List<String> changes =
        space.changes(candidate.optimization()).stream().map(Change::text).toList();
    try {
      String ir = kiln.draft(candidate).digest();
      Features features = guide == null ? null : guide.features(candidate);
      Forecast forecast =
          guide == null || features == null ? null : guide.forecast(candidate.file(), features);
      return ledger.add(
          candidate,
          changes,
          blank -> {
            Trial trial = blank.trial().withForecast(forecast);
            return new Ledger.Entry(
                ledger
                    .claim(candidate.file(), ir, trial.name())
                    .map(first ->
                        trial.settled(
                            Trial.Status.DUPLICATE,
                            "The same IR as " + first + ".",
                            trial.seconds()))
                    .orElse(trial),
                ir,
                "",
                features == null ? List.of() : Guide.pack(features));
          });
    } catch (HotloopException e) {
      return ledger.add(
          candidate,
          changes,
          blank ->
              new Ledger.Entry(
                  blank.trial().settled(Trial.Status.BUILD_FAILED, cause(e), ledger.now()),
                  "",
                  "",
                  List.of()));
    }
  }

  /** How many trials to measure together. */
  int width() {
    return dispatcher == null ? Session.CORES : dispatcher.width();
  }

  /** Takes in the trials that an earlier sitting left on a cluster. */
  void collectEarlier() {
    if (dispatcher != null) {
      dispatcher.collectEarlier(this::enter);
    }
  }

  /** Builds trials on all cores, then times those whose code is new. */
  void measure(List<Trial> trials, BooleanSupplier mayGoOn) {
    if (dispatcher != null && dispatcher.isOpen() && !trials.isEmpty()) {
      Timekeeper keeper = Objects.requireNonNull(timekeeper);
      dispatcher.time(
          rebuilt(trials).stream()
              .collect(
                  Collectors.toMap(Trial::number, trial -> kiln.executable(Candidate.of(trial)))),
          keeper.baselineSeconds(),
          this::enter);
      keeper.expectAnotherNode();
      return;
    }
    for (Trial trial : rebuilt(trials)) {
      double lead =
          ledger.ranking(trial.file()).stream().mapToDouble(Trial::gain).findFirst().orElse(1);
      for (int runs = 0; runs < LEADER_RUNS && mayGoOn.getAsBoolean(); runs++) {
        double margin =
            run(trial.number()).isEmpty()
                ? 0
                : ledger.trial(trial.number()).gain() / Math.max(1, lead);
        if (margin <= 1 || margin > CLEAR_LEAD) {
          break;
        }
      }
    }
  }

  /** Those that still build. A trial of an earlier sitting has to be built again. */
  List<Trial> rebuilt(List<Trial> trials) {
    return Parallel.map(trials, this::build).stream().flatMap(Optional::stream).toList();
  }

  /** One more checked run of a trial that has been built; its time, unless it failed. */
  OptionalDouble run(int number) {
    Timekeeper keeper = Objects.requireNonNull(timekeeper);
    return enter(number, keeper.time(kiln.executable(Candidate.of(ledger.trial(number)))));
  }

  /** Writes down how a run went, and gives its time unless it failed. */
  OptionalDouble enter(int number, Referee.Outcome outcome) {
    return enter(number, outcome, Objects.requireNonNull(timekeeper).baselineSeconds());
  }

  @CanIgnoreReturnValue
  private OptionalDouble enter(int number, Referee.Outcome outcome, double baselineSeconds) {
    switch (outcome) {
      case Referee.Timed(double seconds) -> {
        learn(ledger.update(number, old -> old.withRun(baselineSeconds / seconds, ledger.now())));
        return OptionalDouble.of(seconds);
      }
      case Referee.Wrong wrong -> reject(number, Trial.Status.WRONG, wrong.difference().describe());
      case Referee.Crashed crashed ->
          reject(number, Trial.Status.CRASHED, "It " + crashed.ending() + ".");
      case Referee.Stopped _ ->
          reject(
              number,
              Trial.Status.STOPPED,
              "It was stopped, having run far longer than the baseline.");
    }
    return OptionalDouble.empty();
  }

  /** Rejects a trial whose list gives other code each time, since no export could rebuild it. */
  boolean isRepeatable(Trial trial) {
    String fault = "Its passes give other code each time.";
    try {
      if (kiln.isRepeatable(Candidate.of(trial))) {
        return true;
      }
    } catch (HotloopException e) {
      fault = cause(e);
    }
    reject(trial.number(), Trial.Status.BUILD_FAILED, fault);
    return false;
  }

  /** Takes a trial out of the ranking, and out of what the predictor has learned. */
  void reject(int number, Trial.Status status, String detail) {
    learn(ledger.settle(number, status, detail));
  }

  /** A failed tool's summary, with the first line of its complaint. */
  static String cause(HotloopException failure) {
    return (failure.summary() + " " + failure.detail().lines().skip(1).findFirst().orElse(""))
        .strip();
  }

  private Optional<Trial> build(Trial trial) {
    try {
      String code = kiln.code(Candidate.of(trial));
      ledger.withCode(trial.number(), code);
      Optional<String> first = ledger.claim(trial.file(), code, trial.name());
      if (first.isEmpty()) {
        kiln.executable(Candidate.of(trial));
        return Optional.of(trial);
      }
      ledger.settle(
          trial.number(), Trial.Status.DUPLICATE, "The same code as " + first.get() + ".");
    } catch (HotloopException e) {
      ledger.settle(trial.number(), Trial.Status.BUILD_FAILED, cause(e));
    }
    return Optional.empty();
  }

  private void learn(Ledger.Entry entry) {
    if (guide != null && !entry.features().isEmpty()) {
      guide.learn(entry.trial(), Guide.unpack(entry.features()));
    }
  }
}
