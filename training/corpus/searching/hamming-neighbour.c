// Finds the nearest 256-bit fingerprint for each query.
#include "../support.h"
enum { N = 3000, ROUNDS = 1200 };
static uint64_t prints[N][4], query[4];
int main(void) {
  fill_bytes(prints, sizeof prints, 256);
  uint64_t sum = 0;
  for (int q = 0; q < ROUNDS; q++) {
    fill_bytes(query, sizeof query, 256);
    int best = 257, at = 0;
    for (int i = 0; i < N; i++) {
      int d = 0;
      for (int w = 0; w < 4; w++) d += __builtin_popcountll(prints[i][w] ^ query[w]);
      if (d < best) { best = d; at = i; }
    }
    sum += at * 257 + best;
  }
  report(sum);
}
