package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Batch;
import dev.hotloop.core.measure.Batches;
import dev.hotloop.core.measure.Referee;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sends a search's trials to a cluster, and takes in those that an earlier sitting left there. */
final class Dispatcher {
  private static final int PASSES = 2;

  /** Hears how a run went, and how long the baseline takes on the same scale. */
  interface Scorer {
    void enter(int trial, Referee.Outcome outcome, double baselineSeconds);
  }

  private final Batches batches;
  private final String series;
  private final Build baseline;
  private final Ledger ledger;
  private final Steering steering;
  private final Job job;

  /** The series names the ledger, whose numbers the batches go by. */
  Dispatcher(
      Batches batches, String series, Build baseline, Ledger ledger, Steering steering, Job job) {
    this.batches = batches;
    this.series = series;
    this.baseline = baseline;
    this.ledger = ledger;
    this.steering = steering;
    this.job = job;
  }

  int width() {
    return batches.width();
  }

  /** False once the user wants an end, which a queue would put off. */
  boolean isOpen() {
    return !steering.finishing();
  }

  void time(Map<Integer, Path> executables, double baselineSeconds, Scorer scorer) {
    ledger.save();
    settle(
        batches.prepare(
            new Batches.Order(
                series,
                baseline,
                executables.entrySet().stream()
                    .collect(Collectors.toMap(trial -> name(trial.getKey()), Map.Entry::getValue)),
                PASSES,
                Timekeeper.LIMIT,
                baselineSeconds),
            job),
        scorer);
  }

  void collectEarlier(Scorer scorer) {
    for (Batch batch : batches.pending(series)) {
      if (ledger.earlierTrials() == 0) {
        batch.close();
      } else {
        settle(batch, scorer);
      }
    }
  }

  /** With its code, since a ledger that was cleared gives its numbers out again. */
  private String name(int trial) {
    return trial + " " + ledger.find(trial).map(Ledger.Entry::code).orElse("");
  }

  /** A batch goes only once its results are stored. */
  private void settle(Batch batch, Scorer scorer) {
    Batch.Results results = batch.await(this::isOpen, job);
    results
        .runs()
        .forEach((name, outcomes) -> {
          int number = Integer.parseInt(name.replaceFirst(" .*", ""));
          if (ledger
              .find(number)
              .filter(entry ->
                  entry.trial().status() == Trial.Status.PREDICTED && name(number).equals(name))
              .isPresent()) {
            // One bad run rules a trial out, whatever the others took.
            outcomes.stream()
                .filter(outcome -> !(outcome instanceof Referee.Timed))
                .findFirst()
                .map(List::of)
                .orElse(outcomes)
                .forEach(outcome -> scorer.enter(number, outcome, results.baselineSeconds()));
          }
        });
    ledger.save();
    batch.close();
  }
}
