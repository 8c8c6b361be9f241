// SimHash fingerprints from weighted votes on each bit.
#include "../support.h"
enum { N = 200, ROUNDS = 2000 };
static uint64_t feature[N + ROUNDS];
static int weight[N];
int main(void) {
  fill_bytes(feature, sizeof feature, 256);
  fill_ints(weight, N, 10);
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    int votes[64] = {0};
    for (int i = 0; i < N; i++)
      for (int b = 0; b < 64; b++) votes[b] += feature[r + i] >> b & 1 ? weight[i] : -weight[i];
    for (int b = 0; b < 64; b++) sum += (uint64_t)(votes[b] > 0) << b;
  }
  report(sum);
}
