// Warshall's transitive closure on rows of bits.
#include "../support.h"
enum { N = 1024, WORDS = N / 64, ROUNDS = 5 };
static uint64_t reach[N][WORDS];
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    for (int i = 0; i < N; i++)
      for (int w = 0; w < WORDS; w++) reach[i][w] = next_random() % 6 ? 0 : 1ull << next_random() % 64;
    for (int k = 0; k < N; k++)
      for (int i = 0; i < N; i++)
        if (reach[i][k / 64] >> k % 64 & 1)
          for (int w = 0; w < WORDS; w++) reach[i][w] |= reach[k][w];
    report_bytes(reach, sizeof reach);
  }
}
