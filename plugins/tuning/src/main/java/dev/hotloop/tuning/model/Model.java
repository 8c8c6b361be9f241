package dev.hotloop.tuning.model;

import dev.hotloop.tuning.features.Features;
import java.util.List;
import java.util.Set;

/**
 * All that training produces.
 *
 * @param featureVersion the {@link Features#VERSION} that it was trained on
 * @param featureNames the features that it reads, in its own order
 * @param llvmMajors the versions of LLVM that built what it was trained on
 * @param platforms those with an output, in the outputs' order
 */
public record Model(
    int featureVersion,
    List<String> featureNames,
    List<String> llvmMajors,
    List<String> platforms,
    Inputs inputs,
    List<Network> networks,
    Calibration calibration,
    Portfolio portfolio) {

  /**
   * What the networks make of one candidate.
   *
   * @param logRatio their mean
   * @param disagreement their standard deviation
   * @param estimate the static estimate's answer
   * @param changes from the baseline's features, standardised
   * @param shares what each unit of each last layer adds to its network's answer
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record View(
      double logRatio, double disagreement, double estimate, float[] changes, float[] shares) {}

  /** A network that passes the static estimate through, for want of a trained one. */
  static Model untrained(String platform) {
    Inputs inputs = Inputs.fitted(List.<float[][]>of(new float[][] {{0}, {1}}));
    return new Model(
        Features.VERSION,
        Features.NAMES.subList(0, 1),
        List.of(),
        List.of(platform),
        inputs,
        List.of(
            new Network(
                new float[inputs.size()][1], new float[2][1], new float[][] {{0, 1}, {0, 0}})),
        Calibration.constant(0.5),
        new Portfolio(List.of(), new float[0][], new float[0][]));
  }

  /** Features may have been added or moved since, but none that it reads may have changed. */
  boolean fits() {
    return featureVersion == Features.VERSION
        && Set.copyOf(Features.NAMES).containsAll(featureNames);
  }
}
