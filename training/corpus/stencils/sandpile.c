// Topples a pile of sand in parallel steps.
#include <string.h>
#include "../support.h"

enum { N = 200 };
static int h[N][N], spill[N][N];

static void sandpile(void) {
  for (int t = 0; t < 30; t++) {
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        spill[i][j] = h[i][j] >> 2;
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        h[i][j] = (h[i][j] & 3) + spill[i - 1][j] + spill[i + 1][j] + spill[i][j - 1] + spill[i][j + 1];
  }
}

int main(void) {
  fill_ints(h, N * N, 12);
  void *h_start = memcpy(allocate(sizeof h), h, sizeof h);
  for (int round = 0; round < opaque(18); round++) {
    memcpy(h, h_start, sizeof h);
    sandpile();
  }
  report_bytes(h, sizeof h);
  report_bytes(spill, sizeof spill);
  return 0;
}
