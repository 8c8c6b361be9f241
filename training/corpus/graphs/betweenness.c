// Brandes' betweenness centrality from a sample of sources.
#include "../support.h"
enum { N = 2000, DEGREE = 5, ROUNDS = 70 };
static int edge[N][DEGREE], depth[N], order[N];
static double paths[N], load[N], centrality[N];
int main(void) {
  fill_ints(edge, N * DEGREE, N);
  for (int s = 0; s < ROUNDS; s++) {
    for (int v = 0; v < N; v++) { depth[v] = v == s; paths[v] = v == s; load[v] = 0; }
    int count = 1;
    order[0] = s;
    for (int i = 0; i < count; i++)
      for (int k = 0, v = order[i]; k < DEGREE; k++) {
        int w = edge[v][k];
        if (!depth[w]) depth[order[count++] = w] = depth[v] + 1;
        if (depth[w] == depth[v] + 1) paths[w] += paths[v];
      }
    while (--count) {
      int v = order[count];
      for (int *w = edge[v]; w < edge[v] + DEGREE; w++)
        if (depth[*w] == depth[v] + 1) load[v] += paths[v] / paths[*w] * (1 + load[*w]);
      centrality[v] += load[v];
    }
  }
  report_bytes(centrality, sizeof centrality);
}
