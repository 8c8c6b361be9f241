package dev.hotloop.tuning.model;

/** Solves equations whose matrix is symmetric and positive definite. */
public final class Cholesky {
  /** Rounding must not make a pivot of nearly equal rows negative. */
  private static final double SMALLEST_PIVOT = 1e-10;

  private final double[][] lower;

  /** Reads only the lower triangle. */
  public Cholesky(double[][] matrix) {
    lower = new double[matrix.length][];
    for (int row = 0; row < matrix.length; row++) {
      double[] made = substitute(matrix[row], row, row + 1);
      made[row] = Math.sqrt(Math.max(SMALLEST_PIVOT, matrix[row][row] - dot(made, made, row)));
      lower[row] = made;
    }
  }

  public double[] solve(double[] right) {
    double[] solution = substitute(right, lower.length, lower.length);
    for (int row = lower.length - 1; row >= 0; row--) {
      solution[row] /= lower[row][row];
      for (int column = 0; column < row; column++) {
        solution[column] -= lower[row][column] * solution[row];
      }
    }
    return solution;
  }

  /** The product of a vector, the matrix's inverse, and the vector again. */
  double inverseForm(double[] vector) {
    double[] half = substitute(vector, lower.length, lower.length);
    return dot(half, half, half.length);
  }

  public static double dot(double[] first, double[] second, int length) {
    double sum = 0;
    for (int at = 0; at < length; at++) {
      sum += first[at] * second[at];
    }
    return sum;
  }

  private double[] substitute(double[] right, int rows, int length) {
    double[] solved = new double[length];
    for (int row = 0; row < rows; row++) {
      solved[row] = (right[row] - dot(lower[row], solved, row)) / lower[row][row];
    }
    return solved;
  }
}
