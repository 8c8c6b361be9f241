package dev.hotloop.tuning.ui;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.search.Forecast;
import dev.hotloop.tuning.search.HotFile;
import dev.hotloop.tuning.search.Steering;
import dev.hotloop.tuning.search.SteeringProbe;
import dev.hotloop.tuning.search.Trial;
import dev.hotloop.tuning.search.TuneRequest;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.tuning.search.TuningListener;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A search that reports the trials that a test gives it, and ends when the test says so. */
final class ScriptedSearch implements Searches.Engine {
  record Call(
      TuneRequest request,
      Steering steering,
      TuningListener listener,
      CompletableFuture<TuneResult> end) {}

  volatile CompletableFuture<Call> started = new CompletableFuture<>();

  @Override
  public TuneResult tune(
      Workspace workspace,
      TuneRequest request,
      Steering steering,
      TuningListener listener,
      Job job) {
    var end = new CompletableFuture<TuneResult>();
    listener.aimed(List.of(new HotFile("main.c", 0.97)));
    try (var _ = job.onCancel(() -> end.cancel(false))) {
      started.complete(new Call(request, steering, listener, end));
      TuneResult result = end.join();
      SteeringProbe.save(workspace, result, job);
      return result;
    }
  }

  /** O3 with an unroll count of its number. It was measured if it has runs. */
  static Trial trial(int number, double predicted, Double... runs) {
    return trial(
        number,
        predicted,
        runs.length == 0 ? Trial.Status.PREDICTED : Trial.Status.MEASURED,
        "",
        runs);
  }

  static Trial trial(
      int number, double predicted, Trial.Status status, String detail, Double... runs) {
    List<String> options = List.of("-unroll-count=" + number);
    return new Trial(
        number,
        "main.c",
        new Optimization("default<O3>", options, List.of()),
        options,
        status,
        new Forecast(predicted, new Interval(predicted / 1.25, predicted * 1.25)),
        List.of(runs),
        number / 40.0,
        false,
        detail);
  }

  static TuneResult predicted(Trial winner, List<Trial> trials) {
    return new TuneResult(
        TuneResult.Outcome.PREDICTED,
        winner.variant().recipe(),
        List.of(new TuneResult.Winner("main.c", winner.optimization(), List.of())),
        null,
        winner.forecast(),
        null,
        "test",
        Provenance.MEASURED,
        List.of(new HotFile("main.c", null)),
        trials,
        0,
        60,
        List.of());
  }

  static TuneResult won(Trial winner, List<Trial> trials) {
    var before = new Timing(0.5, new Interval(0.49, 0.51), List.of(0.5), null);
    var after = new Timing(0.25, new Interval(0.24, 0.26), List.of(0.25), null);
    return new TuneResult(
        TuneResult.Outcome.FASTER,
        winner.variant().recipe(),
        List.of(
            new TuneResult.Winner(
                "main.c",
                winner.optimization(),
                List.of(
                    new TuneResult.Contribution(
                        winner.changes().getFirst(), 1.9, Provenance.MEASURED, ""),
                    new TuneResult.Contribution(
                        "without licm", null, Provenance.MEASURED, "out of time")))),
        new Comparison(
            Verdict.FASTER,
            2.0,
            new Interval(1.9, 2.1),
            before,
            after,
            true,
            false,
            null,
            List.of()),
        null,
        null,
        "test",
        Provenance.MEASURED,
        List.of(new HotFile("main.c", 0.97)),
        trials,
        2,
        60,
        List.of("The machine was noisy."));
  }
}
