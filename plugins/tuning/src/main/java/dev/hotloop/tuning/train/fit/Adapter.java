package dev.hotloop.tuning.train.fit;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Model;
import dev.hotloop.tuning.model.Network;
import dev.hotloop.tuning.train.Series;
import java.util.List;
import java.util.stream.IntStream;

/** Trains a model on, for one platform alone. That needs far fewer measurements than a new one. */
public final class Adapter {
  private Adapter() {}

  /** The programs are of one platform, and of two families or more that are not held out. */
  public static Model adapt(Model base, List<Series> all, Job job) {
    String platform = all.getFirst().platform();
    int[] columns = base.featureNames().stream().mapToInt(Features.NAMES::indexOf).toArray();
    List<Series> programs =
        all.stream()
            .filter(series -> !series.isHeldOut())
            .map(series -> series.withColumns(columns))
            .toList();
    List<Fold> dealt = Fold.of(programs);
    List<Integer> numbers = IntStream.range(0, base.networks().size()).boxed().toList();
    List<Fold> folds = numbers.stream().map(number -> dealt.get(number % dealt.size())).toList();
    int output =
        base.platforms().contains(platform) ? base.platforms().indexOf(platform) : Network.SHARED;
    job.progress("Adapting the model to " + platform);
    List<Network> networks =
        Parallel.map(
            numbers,
            number ->
                new NetworkTrainer(base.inputs(), List.of(platform), number)
                    .trainOn(base.networks().get(number).alone(output), folds.get(number), job));
    return new Model(
        base.featureVersion(),
        base.featureNames(),
        programs.stream().map(Series::llvmMajor).distinct().sorted().toList(),
        List.of(platform),
        base.inputs(),
        networks,
        Trainer.calibration(base.inputs(), List.of(platform), networks, folds),
        base.portfolio());
  }
}
