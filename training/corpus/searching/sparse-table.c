// Builds a sparse table and asks it for range minima.
#include "../support.h"
enum { N = 8192, LEVELS = 13, ROUNDS = 70 };
static int least[N][LEVELS];
static int min(int a, int b) { return a < b ? a : b; }
int main(void) {
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    for (int i = 0; i < N; i++) least[i][0] = (i + r) * 2654435761u >> 8;
    for (int k = 1; k < LEVELS; k++)
      for (int i = 0; i + (1 << k)
        <= N; i++) least[i][k] = min(least[i][k - 1], least[i + (1 << k) / 2][k - 1]);
    for (int q = 0; q < 3000; q++) {
      int lo = next_random() % (N / 2), length = 1 + next_random() % (N / 2), k = 31 - __builtin_clz(length);
      sum += min(least[lo][k], least[lo + length - (1 << k)][k]);
    }
  }
  report(sum);
}
