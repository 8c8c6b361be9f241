// Shortest paths by relaxing an edge list until nothing changes.
#include "../support.h"
enum { N = 3000, EDGES = 20000, ROUNDS = 30 };
static struct { int from, to, weight; } edge[EDGES];
static int distance[N];
int main(void) {
  fill_ints(edge, 3 * EDGES, N);
  for (int r = 0; r < ROUNDS; r++) {
    for (int v = 0; v < N; v++) distance[v] = v == r ? 0 : 1 << 29;
    for (int changed = 1; changed;) {
      changed = 0;
      for (int e = 0; e < EDGES; e++) {
        int d = distance[edge[e].from] + edge[e].weight;
        if (d < distance[edge[e].to]) { distance[edge[e].to] = d; changed = 1; }
      }
    }
    report_bytes(distance, sizeof distance);
  }
}
