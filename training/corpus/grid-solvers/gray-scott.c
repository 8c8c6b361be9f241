// Two reacting and diffusing chemicals, interleaved in one array.
#include "../support.h"

enum { ROUNDS = 67 };

void react(int n, double (*restrict to)[n][2], double (*restrict c)[n][2]) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++) {
      double rate = 0.1 * c[i][j][0] * c[i][j][1] * c[i][j][1];
      for (int s = 0; s < 2; s++)
        to[i][j][s] = 0.59 * c[i][j][s] + (s ? rate : 0.01 - rate) +
                      0.1 * (c[i - 1][j][s] + c[i + 1][j][s] + c[i][j - 1][s] + c[i][j + 1][s]);
    }
}

int main(void) {
  int n = opaque(190);
  void *a = allocate(16 * n * n), *b = allocate(16 * n * n);
  fill_doubles(a, 2 * n * n);
  for (int t = 0; t < ROUNDS; t++) {
    react(n, b, a);
    react(n, a, b);
  }
  report_bytes(a, 16 * n * n);
}
