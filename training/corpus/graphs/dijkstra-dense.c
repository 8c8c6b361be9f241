// Dijkstra's shortest paths on an adjacency matrix.
#include "../support.h"
enum { N = 250, ROUNDS = 60 };
void paths(int n, const int weight[n][n], int source, int *distance) {
  char done[N] = {0};
  for (int v = 0; v < n; v++) distance[v] = v == source ? 0 : 1 << 29;
  for (int step = 0; step < n; step++) {
    int u = -1;
    for (int v = 0; v < n; v++)
      if (!done[v] && (u < 0 || distance[v] < distance[u])) u = v;
    done[u] = 1;
    for (int v = 0; v < n; v++)
      if (distance[u] + weight[u][v] < distance[v]) distance[v] = distance[u] + weight[u][v];
  }
}
int main(void) {
  static int weight[N][N], distance[N];
  fill_ints(weight, N * N, 10000);
  for (int r = 0; r < ROUNDS; r++) {
    paths(opaque(N), weight, r % N, distance);
    report_bytes(distance, sizeof distance);
  }
}
