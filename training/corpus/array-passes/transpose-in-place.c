// Transposes a square matrix in place and bumps its first row.
#include "../support.h"

enum { ROUNDS = 29 };

void transpose(int n, double a[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) {
      double kept = a[i][j];
      a[i][j] = a[j][i];
      a[j][i] = kept;
    }
}

int main(void) {
  int n = opaque(384);
  double (*a)[n] = allocate(8 * n * n);
  fill_doubles(a, n * n);
  for (int t = 0; t < ROUNDS; t++) {
    transpose(n, a);
    for (int j = 0; j < n; j++) a[0][j] += 1;
  }
  report_bytes(a, 8 * n * n);
}
