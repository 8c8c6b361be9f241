// Multiplies matrices with Winograd's paired inner products.
#include "../support.h"

enum { N = 192 };
static int a[N][N], b[N][N], c[N][N], row[N], col[N];

static void winograd_pairs(void) {
  for (int i = 0; i < N; i++) {
    row[i] = col[i] = 0;
    for (int k = 0; k < N; k += 2) {
      row[i] += a[i][k] * a[i][k + 1];
      col[i] += b[k][i] * b[k + 1][i];
    }
  }
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      int s = -row[i] - col[j];
      for (int k = 0; k < N; k += 2)
        s += (a[i][k] + b[k + 1][j]) * (a[i][k + 1] + b[k][j]);
      c[i][j] = s;
    }
}

int main(void) {
  fill_ints(a, N * N, 100);
  fill_ints(b, N * N, 100);
  for (int pass = 0; pass < opaque(1); pass++) {
    winograd_pairs();
  }
  report_bytes(c, sizeof c);
  report_bytes(row, sizeof row);
  report_bytes(col, sizeof col);
  return 0;
}
