package dev.hotloop.tuning.model;

/** The arithmetic that training and predicting spend their time in. */
public final class Vectors {
  private Vectors() {}

  /**
   * Adds each row, times its factor, to a sum. It takes four rows at a time and skips zeros, since
   * the JVM's quick compiler neither unrolls nor vectorises, and half of a ReLU layer is zero.
   */
  public static void addRows(float[] sum, float[] factors, float[][] rows) {
    int[] used = new int[rows.length];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      used[count] = row;
      count += factors[row] == 0 ? 0 : 1;
    }
    int at = 0;
    for (; at + 4 <= count; at += 4) {
      addFour(
          sum,
          factors[used[at]],
          rows[used[at]],
          factors[used[at + 1]],
          rows[used[at + 1]],
          factors[used[at + 2]],
          rows[used[at + 2]],
          factors[used[at + 3]],
          rows[used[at + 3]]);
    }
    for (; at < count; at++) {
      add(sum, factors[used[at]], rows[used[at]]);
    }
  }

  /** Adds a multiple of a row, which may be longer than the sum. */
  public static void add(float[] sum, float factor, float[] row) {
    for (int at = 0; at < sum.length; at++) {
      sum[at] += factor * row[at];
    }
  }

  public static float[] minus(float[] first, float[] second) {
    float[] difference = first.clone();
    add(difference, -1, second);
    return difference;
  }

  public static double dot(float[] first, float[] second) {
    float sum = 0;
    for (int at = 0; at < first.length; at++) {
      sum += first[at] * second[at];
    }
    return sum;
  }

  public static double squaredDistance(float[] first, float[] second) {
    float sum = 0;
    for (int at = 0; at < first.length; at++) {
      float gap = first[at] - second[at];
      sum += gap * gap;
    }
    return sum;
  }

  public static float[][] transposed(float[][] rows) {
    float[][] columns = new float[rows[0].length][rows.length];
    for (int row = 0; row < rows.length; row++) {
      float[] values = rows[row];
      for (int column = 0; column < columns.length; column++) {
        columns[column][row] = values[column];
      }
    }
    return columns;
  }

  private static void addFour(
      float[] sum,
      float a,
      float[] as,
      float b,
      float[] bs,
      float c,
      float[] cs,
      float d,
      float[] ds) {
    for (int at = 0; at < sum.length; at++) {
      sum[at] += (a * as[at] + b * bs[at]) + (c * cs[at] + d * ds[at]);
    }
  }
}
