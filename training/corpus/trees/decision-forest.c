// Scores samples with a forest of complete decision trees.
#include "../support.h"
enum { TREES = 40, DEPTH = 6, NODES = 1 << DEPTH, FEATURES = 16, N = 4500 };
static int feature[TREES][NODES];
static float threshold[TREES][NODES], leaf[TREES][NODES], sample[N][FEATURES], score[N];
int main(void) {
  fill_ints(feature, TREES * NODES, FEATURES);
  fill_floats(threshold, TREES * NODES);
  fill_floats(leaf, TREES * NODES);
  fill_floats(sample, N * FEATURES);
  for (int r = 0; r < opaque(4); r++)
    for (int s = 0; s < N; s++)
      for (int t = 0; t < TREES; t++) {
        int n = 1;
        for (int d = 0; d < DEPTH; d++) n = 2 * n + (sample[s][feature[t][n]] > threshold[t][n]);
        score[s] += leaf[t][n - NODES];
      }
  report_bytes(score, sizeof score);
}
