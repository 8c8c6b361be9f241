// Lowest common ancestors by binary lifting.
#include "../support.h"
enum { N = 8000, LEVELS = 11, ROUNDS = 90000 };
static int up[LEVELS][N], depth[N];
static int ancestor(int a, int b) {
  if (depth[a] < depth[b]) return ancestor(b, a);
  for (int k = 0, gap = depth[a] - depth[b]; k < LEVELS; k++)
    if (gap >> k & 1) a = up[k][a];
  if (a == b) return a;
  for (int k = LEVELS - 1; k >= 0; k--)
    if (up[k][a] != up[k][b]) { a = up[k][a]; b = up[k][b]; }
  return up[0][a];
}
int main(void) {
  for (int v = 1; v < N; v++) {
    up[0][v] = v - 1 - next_random() % (v < 60 ? v : 60);
    depth[v] = depth[up[0][v]] + 1;
    for (int k = 1; k < LEVELS; k++) up[k][v] = up[k - 1][up[k - 1][v]];
  }
  uint64_t sum = 0;
  for (int q = 0; q < ROUNDS; q++) sum += ancestor(next_random() % N, q % N);
  report(sum);
}
