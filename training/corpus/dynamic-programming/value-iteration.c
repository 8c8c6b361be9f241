// Improves the values of the states of a decision process.
#include "../support.h"

#define S 100
#define A 6
static float p[A][S][S], reward[S][A], v[S], next[S];

static float maxf(float a, float b) { return a > b ? a : b; }

static void value_iteration(void) {
  for (int t = 0; t < 10; t++) {
    for (int s = 0; s < S; s++) {
      next[s] = 0;
      for (int a = 0; a < A; a++) {
        float e = 0;
        for (int u = 0; u < S; u++)
          e += p[a][s][u] * v[u];
        next[s] = maxf(next[s], reward[s][a] + 0.8f * e / S);
      }
    }
    for (int s = 0; s < S; s++)
      v[s] = next[s];
  }
}

int main(void) {
  fill_floats(p, A * S * S);
  fill_floats(reward, S * A);
  fill_floats(v, S);
  for (int run = 0; run < opaque(19); run++) {
    value_iteration();
  }
  report_bytes(v, sizeof v);
  report_bytes(next, sizeof next);
  return 0;
}
