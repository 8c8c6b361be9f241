package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.text.Digest;
import dev.hotloop.tuning.model.Prediction;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Ends a search that may not run the program. Nothing will check its pick, so it picks warily. */
final class Unmeasured {
  /** A candidate is ranked as if it were this many deviations worse than predicted. */
  private static final double CAUTION = 0.5;

  /** The baseline stands unless this much is expected, even so. */
  private static final double LEAST_GAIN = 1.02;

  private Unmeasured() {}

  /** The trials that it would trust, best first. */
  static List<Trial> ranking(Session session, Guide guide, String file) {
    SearchSpace space = session.space();
    List<Ledger.Entry> sound =
        Stream.of(Trial.Status.PREDICTED, Trial.Status.MEASURED)
            .flatMap(status -> session.ledger().entries(file, status).stream())
            .filter(entry -> !hasLost(entry.trial()))
            .filter(entry ->
                space.allows(entry.trial().optimization())
                    && space.isWellTried(entry.trial().optimization()))
            .toList();
    return guide.rank(sound, CAUTION);
  }

  static Answer answer(Workspace workspace, Session session, Guide guide) {
    var winners = new ArrayList<TuneResult.Winner>();
    var predictions = new HashMap<String, Prediction>();
    for (HotFile hot : session.aim().files()) {
      String file = hot.file();
      var pricing = new PredictedPricing(session.kiln(), guide, file);

      session.job().progress("Shrinking the list for " + file);
      ranking(session, guide, file).stream()
          .takeWhile(trial -> promises(pricing.predict(trial.optimization())))
          .filter(session.trials()::isRepeatable)
          .findFirst()
          .map(trial -> shrunk(session, pricing, trial))
          .ifPresent(winner -> {
            winners.add(winner);
            predictions.put(file, pricing.predict(winner.optimization()));
          });
    }
    workspace.builder().build(new Variant("tuned", Answer.recipe(winners), ""), session.job());
    return new Answer(
        TuneResult.Outcome.PREDICTED,
        List.copyOf(winners),
        null,
        guide.forecast(predictions),
        null);
  }

  /** Shrinking may arrive at a list that an earlier search ran, and found wanting. */
  private static TuneResult.Winner shrunk(Session session, Pricing pricing, Trial trial) {
    TuneResult.Winner winner =
        new Shrinker(session.space(), pricing, () -> session.clock().seconds() < session.budget())
            .shrink(trial.file(), trial.optimization());
    if (session
        .ledger()
        .find(new Candidate(trial.file(), winner.optimization()))
        .filter(known -> hasLost(known.trial()))
        .isEmpty()) {
      return winner;
    }
    return new TuneResult.Winner(
        trial.file(),
        trial.optimization(),
        trial.changes().stream()
            .map(change ->
                new TuneResult.Contribution(
                    change,
                    null,
                    Provenance.PREDICTED,
                    "A shorter list lost in an earlier search."))
            .toList());
  }

  /** An earlier search's measurement outweighs any prediction. */
  private static boolean hasLost(Trial trial) {
    return trial.hasRun() && trial.gain() <= 1;
  }

  private static boolean promises(Prediction prediction) {
    return prediction.logRatio() + CAUTION * prediction.deviation() < -Math.log(LEAST_GAIN);
  }

  private record PredictedPricing(Kiln kiln, Guide guide, String file) implements Pricing {
    @Override
    public Provenance provenance() {
      return Provenance.PREDICTED;
    }

    /** By the IR alone, since the predictor sees nothing that the code generator does. */
    @Override
    public String code(Optimization list) {
      return new Digest().addContent(kiln.draft(new Candidate(file, list)).bitcode()).hex();
    }

    @Override
    public Map<Optimization, Double> against(Optimization holder, List<Optimization> rivals) {
      double own = predict(holder).logRatio();
      var ratios = new HashMap<Optimization, Double>();
      for (Optimization rival : rivals) {
        try {
          ratios.put(rival, Math.exp(predict(rival).logRatio() - own));
        } catch (HotloopException e) {
          // A list that does not compile has no price.
        }
      }
      return ratios;
    }

    Prediction predict(Optimization list) {
      return guide.predict(file, guide.features(new Candidate(file, list)));
    }
  }
}
