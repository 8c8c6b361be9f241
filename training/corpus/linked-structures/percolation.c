// Joins the open bonds of a lattice with union-find and path halving.
#include "../support.h"
enum { N = 128, ROUNDS = 35 };
static int parent[N * N];
static uint8_t bond[N * N + ROUNDS];
static int find(int v) {
  while (parent[v] != v) v = parent[v] = parent[parent[v]];
  return v;
}
static int unite(int a, int b) {
  a = find(a);
  b = find(b);
  parent[a > b ? a : b] = a > b ? b : a;
  return a != b;
}
int main(void) {
  fill_bytes(bond, sizeof bond, 4);
  for (int r = 0; r < ROUNDS; r++) {
    int clusters = N * N;
    for (int v = 0; v < N * N; v++) parent[v] = v;
    for (int y = 1; y < N; y++)
      for (int x = 1; x < N; x++) {
        int v = y * N + x;
        if (bond[v + r] & 1) clusters -= unite(v, v - 1);
        if (bond[v + r] & 2) clusters -= unite(v, v - N);
      }
    report(clusters);
  }
}
