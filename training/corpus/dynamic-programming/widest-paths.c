// Finds the greatest bottleneck capacity between all pairs.
#include <string.h>
#include "../support.h"

enum { N = 200 };
static int cap[N][N];

static int max(int a, int b) { return a > b ? a : b; }
static int min(int a, int b) { return a < b ? a : b; }

static void widest_paths(void) {
  for (int k = 0; k < N; k++)
    for (int j = 0; j < N; j++) {
      int down = cap[k][j];
      for (int i = 0; i < N; i++)
        cap[i][j] = max(cap[i][j], min(cap[i][k], down));
    }
}

int main(void) {
  fill_ints(cap, N * N, 10000);
  void *cap_start = memcpy(allocate(sizeof cap), cap, sizeof cap);
  for (int round = 0; round < opaque(1); round++) {
    memcpy(cap, cap_start, sizeof cap);
    widest_paths();
  }
  report_bytes(cap, sizeof cap);
  return 0;
}
