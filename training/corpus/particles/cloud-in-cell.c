// Deposits drifting particles' charge on the four nearest grid points.
#include "../support.h"

enum { N = 10000, G = 64, ROUNDS = 150 };
static float x[N], y[N], charge[G][G];

int main(void) {
  fill_floats(x, N);
  fill_floats(y, N);
  for (int t = 0; t < ROUNDS; t++)
    for (int p = 0; p < N; p++) {
      float u = x[p] * G + 0.1f * t, v = y[p] * G;
      int i = u, j = v;
      for (int a = 0; a < 2; a++)
        for (int b = 0; b < 2; b++)
          charge[(i + a) % G][(j + b) % G] += (a ? u - i : 1 - u + i) * (b ? v - j : 1 - v + j);
    }
  report_bytes(charge, sizeof charge);
}
