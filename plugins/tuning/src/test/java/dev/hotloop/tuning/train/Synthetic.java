package dev.hotloop.tuning.train;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up programs whose times follow a known law of their features. */
public final class Synthetic {
  public static final String PLATFORM = "first";
  public static final double NOISE = 0.02;

  private static final int VARYING = 6;
  private static final int ROWS = 13;

  private Synthetic() {}

  /** Five families that are trained on, and one that is held out. */
  public static List<Series> programs(String platform, int perFamily, long seed) {
    var random = new SplittableRandom(seed);
    return Stream.of("a", "b", "c", "d", "e", "strings")
        .flatMap(family -> IntStream.range(0, perFamily).mapToObj(at -> family + "/" + at))
        .map(name -> program(name, platform, random))
        .toList();
  }

  /** Only the first few are not 0. Feature 2 is the program's kind, 1 or -1. */
  public static float[] baseline(int kind, SplittableRandom random) {
    float[] baseline = moved(new float[Features.NAMES.size()], 1, random);
    baseline[2] = kind;
    return baseline;
  }

  public static float[] moved(float[] origin, double size, SplittableRandom random) {
    float[] moved = origin.clone();
    for (int at = 0; at < VARYING; at++) {
      moved[at] += at == 2 ? 0 : (float) (size * random.nextGaussian());
    }
    return moved;
  }

  /** Feature 1 helps one kind and harms the other, which no linear model can express. */
  public static double law(String platform, float[] baseline, float[] candidate) {
    float[] change = Vectors.minus(candidate, baseline);
    return 0.3 * change[0]
        + 0.8 * baseline[2] * change[1]
        + (platform.equals(PLATFORM) ? 0.3 : -0.3) * change[3];
  }

  private static Series program(String name, String platform, SplittableRandom random) {
    float[][] features = new float[ROWS][];
    double[] logRatios = new double[ROWS];
    var optimizations = new ArrayList<>(List.of(Optimization.AS_CONFIGURED));
    features[0] = baseline(random.nextBoolean() ? 1 : -1, random);
    for (int row = 1; row < ROWS; row++) {
      features[row] = moved(features[0], 0.4, random);
      logRatios[row] = law(platform, features[0], features[row]) + NOISE * random.nextGaussian();
      String pass = features[row][1] > features[0][1] ? "raise" : "lower";
      optimizations.add(
          new Optimization(
              "function(sroa," + pass + ")", List.of("-idle=" + random.nextInt(20)), List.of()));
    }
    return new Series(name, platform, "19", optimizations, features, logRatios, 0);
  }
}
