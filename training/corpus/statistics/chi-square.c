// Finds the chi-square statistic of many contingency tables.
#include "../support.h"

enum { T = 300, R = 12, C = 20 };
static int count[T][R][C], row[R], col[C];
static double chi[T];

static double sq(double x) { return x * x; }

static void chi_square(void) {
  for (int t = 0; t < T; t++) {
    int all = 0;
    for (int j = 0; j < C; j++)
      col[j] = 0;
    for (int i = 0; i < R; i++) {
      row[i] = 0;
      for (int j = 0; j < C; j++) {
        row[i] += count[t][i][j];
        col[j] += count[t][i][j];
      }
      all += row[i];
    }
    chi[t] = 0;
    for (int i = 0; i < R; i++)
      for (int j = 0; j < C; j++) {
        double e = 1.0 * row[i] * col[j] / all;
        chi[t] += sq(count[t][i][j] - e) / e;
      }
  }
}

int main(void) {
  fill_ints(count, T * R * C, 100);
  for (int pass = 0; pass < opaque(54); pass++) {
    chi_square();
  }
  report_bytes(row, sizeof row);
  report_bytes(col, sizeof col);
  report_bytes(chi, sizeof chi);
  return 0;
}
