// The covariance matrix of the columns of a table.
#include "support.h"

void covariance(int rows, int n, double table[rows][n], double mean[n], double cov[n][n]) {
  for (int j = 0; j < n; j++) {
    mean[j] = 0;
    for (int r = 0; r < rows; r++)
      mean[j] += table[r][j];
    mean[j] /= rows;
  }
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      double sum = 0;
      for (int r = 0; r < rows; r++)
        sum += (table[r][i] - mean[i]) * (table[r][j] - mean[j]);
      cov[i][j] = cov[j][i] = sum / (rows - 1);
    }
}

int main(void) {
  int rows = 900, n = 620;
  void *cov = doubles(n * n, 0);
  covariance(rows, n, doubles(rows * n, 1), doubles(n, 0), cov);
  print_checksum(cov, sizeof(double[n][n]));
  return 0;
}
