package dev.hotloop.tuning.model;

import java.util.List;

/** Networks that answer together, for one baseline on one platform. */
public final class Ensemble {
  private final Inputs inputs;
  private final List<Network> networks;
  private final float[] baseline;
  private final List<float[]> outputs;
  private final List<float[]> origins;

  /** The platform is the number of an output, or {@link Network#SHARED}. */
  public Ensemble(Inputs inputs, List<Network> networks, int platform, float[] baseline) {
    this.inputs = inputs;
    this.networks = networks;
    this.baseline = baseline;
    float[] unchanged = inputs.of(baseline, baseline);
    outputs = networks.stream().map(network -> network.output(platform)).toList();
    origins = networks.stream().map(network -> network.last(unchanged)).toList();
  }

  public Model.View view(float[] candidate) {
    float[] given = inputs.of(baseline, candidate);
    int width = outputs.getFirst().length;
    float[] shares = new float[networks.size() * width];
    double sum = 0;
    double squares = 0;
    for (int member = 0; member < networks.size(); member++) {
      float[] moved = Vectors.minus(networks.get(member).last(given), origins.get(member));
      float[] output = outputs.get(member);
      double answer = 0;
      for (int unit = 0; unit < width; unit++) {
        float share = moved[unit] * output[unit];
        shares[member * width + unit] = share;
        answer += share;
      }
      sum += answer;
      squares += answer * answer;
    }
    double mean = sum / networks.size();
    return new Model.View(
        mean,
        Math.sqrt(Math.max(0, squares / networks.size() - mean * mean)),
        Inputs.estimate(given),
        inputs.changes(baseline, candidate),
        shares);
  }
}
