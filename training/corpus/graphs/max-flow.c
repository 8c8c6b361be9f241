// Edmonds-Karp maximum flow on a capacity matrix.
#include "../support.h"
enum { N = 120, ROUNDS = 5 };
static int capacity[N][N];
static int push(void) {
  int parent[N], queue[N] = {0}, amount = 1 << 30;
  for (int v = 0; v < N; v++) parent[v] = v ? -1 : 0;
  for (int head = 0, tail = 1; head < tail; head++)
    for (int v = 0, u = queue[head]; v < N; v++)
      if (parent[v] < 0 && capacity[u][v]) { parent[v] = u; queue[tail++] = v; }
  if (parent[N - 1] < 0) return 0;
  for (int v = N - 1; v; v = parent[v])
    if (capacity[parent[v]][v] < amount) amount = capacity[parent[v]][v];
  for (int v = N - 1; v; v = parent[v]) {
    capacity[parent[v]][v] -= amount;
    capacity[v][parent[v]] += amount;
  }
  return amount;
}
int main(void) {
  uint64_t flow = 0;
  for (int r = 0; r < ROUNDS; r++) {
    fill_ints(capacity, N * N, 50);
    for (int amount; (amount = push());) flow += amount;
  }
  report(flow);
}
