// Lower bounds of a batch of keys with a fixed number of steps each.
#include "../support.h"
enum { SIZE = 1024, N = 4000, ROUNDS = 250 };
static int table[SIZE], key[N], found[N];
int main(void) {
  for (int i = 1; i < SIZE; i++) table[i] = table[i - 1] + next_random() % 64;
  fill_ints(key, N, 30000);
  for (int r = 0; r < ROUNDS; r++)
    for (int q = 0; q < N; q++) {
      int at = 0;
      for (int step = SIZE / 2; step; step /= 2) at += table[at + step] <= key[q] + r ? step : 0;
      found[q] += at;
    }
  report_bytes(found, sizeof found);
}
