// PageRank by pulling from a fixed number of incoming links.
#include "../support.h"
enum { N = 8000, LINKS = 12, ROUNDS = 150 };
static int from[N][LINKS], degree[N];
static float rank[N], share[N];
int main(void) {
  fill_ints(from, N * LINKS, N);
  fill_floats(rank, N);
  for (int v = 0; v < N; v++)
    for (int k = 0; k < LINKS; k++) degree[from[v][k]]++;
  for (int r = 0; r < ROUNDS; r++) {
    for (int v = 0; v < N; v++) share[v] = degree[v] ? rank[v] / degree[v] : 0;
    for (int v = 0; v < N; v++) {
      float sum = 0;
      for (int k = 0; k < LINKS; k++) sum += share[from[v][k]];
      rank[v] = 0.15f + 0.85f * sum;
    }
  }
  report_bytes(rank, sizeof rank);
}
