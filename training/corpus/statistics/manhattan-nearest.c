// Finds each byte descriptor's nearest neighbour by city-block distance.
#include "../support.h"

#define N 300
#define D 128
static uint8_t p[N][D], q[N][D];
static int nearest[N];

static int magnitude(int x) { return x < 0 ? -x : x; }

static void manhattan_nearest(void) {
  for (int i = 0; i < N; i++) {
    int best = 1 << 30;
    for (int j = 0; j < N; j++) {
      int s = 0;
      for (int k = 0; k < D; k++)
        s += magnitude(p[i][k] - q[j][k]);
      if (s < best) {
        best = s;
        nearest[i] = j;
      }
    }
  }
}

int main(void) {
  fill_bytes(p, N * D, 256);
  fill_bytes(q, N * D, 256);
  for (int pass = 0; pass < opaque(13); pass++) {
    manhattan_nearest();
  }
  report_bytes(nearest, sizeof nearest);
  return 0;
}
