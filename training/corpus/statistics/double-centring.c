// Removes the row and column means of a table.
#include "../support.h"

#define N 400
#define M 360
static double x[N][M], y[N][M], row[N], col[M];

int main(void) {
  fill_doubles(x, N * M);
  for (int run = 0; run < opaque(38); run++) {
    double all = 0;
    for (int j = 0; j < M; j++)
      col[j] = 0;
    for (int i = 0; i < N; i++) {
      row[i] = 0;
      for (int j = 0; j < M; j++) {
        row[i] += x[i][j];
        col[j] += x[i][j];
      }
      all += row[i];
    }
    for (int i = 0; i < N; i++)
      for (int j = 0; j < M; j++)
        y[i][j] = x[i][j] - row[i] / M - col[j] / N + all / (N * M);
  }
  report_bytes(y, sizeof y);
  report_bytes(row, sizeof row);
  report_bytes(col, sizeof col);
  return 0;
}
