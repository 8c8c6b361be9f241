// Full-search block matching by the sum of absolute differences.
#include "../support.h"

enum { N = 160, B = 16, RANGE = 16, ROUNDS = 4 };
static uint8_t now[N][N], before[N + RANGE][N + RANGE];

static int mismatch(int y, int x, int dy, int dx) {
  int sum = 0;
  for (int i = y; i < y + B; i++)
    for (int j = x; j < x + B; j++) sum += __builtin_abs(now[i][j] - before[i + dy][j + dx]);
  return sum;
}

int main(void) {
  uint64_t digest = 0;
  fill_bytes(before, sizeof before, 256);
  for (int t = 0; t < ROUNDS; t++) {
    fill_bytes(now[t % N], N, 256);
    for (int y = 0; y < N; y += B)
      for (int x = 0; x < N; x += B) {
        int best = 1 << 30;
        for (int move = 0; move < RANGE * RANGE; move++) {
          int cost = mismatch(y, x, move / RANGE, move % RANGE) << 8 | move;
          if (cost < best) best = cost;
        }
        digest = digest * 31 + best;
      }
  }
  report(digest);
}
