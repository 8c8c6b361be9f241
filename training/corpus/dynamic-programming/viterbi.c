// Scores the cheapest state paths through a hidden Markov model.
#include "../support.h"

static float minf(float a, float b) { return a < b ? a : b; }

static void viterbi(int t, int s, float move[restrict s][s], float emit[restrict s][8],
    float cost[restrict t][s], const uint8_t *restrict seen) {
  for (int i = 1; i < t; i++)
    for (int to = 0; to < s; to++) {
      float best = 1e30f;
      for (int from = 0; from < s; from++)
        best = minf(best, cost[i - 1][from] + move[from][to]);
      cost[i][to] = best + emit[to][seen[i]];
    }
}

int main(void) {
  const int t = 200, s = 64;
  float (*move)[s] = allocate(s * s * sizeof(float));
  float (*emit)[8] = allocate(s * 8 * sizeof(float));
  float (*cost)[s] = allocate(t * s * sizeof(float));
  uint8_t *seen = allocate(t * sizeof(uint8_t));
  fill_floats(move, s * s);
  fill_floats(emit, s * 8);
  fill_bytes(seen, t, 8);
  for (int pass = 0; pass < opaque(24); pass++) {
    viterbi(t, s, move, emit, cost, seen);
  }
  report_bytes(cost, t * s * sizeof(float));
  return 0;
}
