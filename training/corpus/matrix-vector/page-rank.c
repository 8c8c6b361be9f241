// Ranks pages from a dense table of links.
#include "../support.h"

#define N 400
static uint8_t link[N][N];
static float rank[N], share[N];

int main(void) {
  fill_bytes(link, N * N, 2);
  fill_floats(rank, N);
  for (int run = 0; run < opaque(10); run++) {
    for (int t = 0; t < 4; t++) {
      for (int i = 0; i < N; i++) {
        int degree = 1;
        for (int j = 0; j < N; j++)
          degree += link[i][j];
        share[i] = rank[i] / degree;
      }
      for (int j = 0; j < N; j++) {
        rank[j] = 0.15f;
        for (int i = 0; i < N; i++)
          rank[j] += 0.85f * link[i][j] * share[i];
      }
    }
  }
  report_bytes(rank, sizeof rank);
  report_bytes(share, sizeof share);
  return 0;
}
