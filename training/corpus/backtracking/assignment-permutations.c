// Tries every assignment of jobs with Heap's permutation algorithm.
#include "../support.h"
enum { SIZE = 8, ROUNDS = 35 };
static int cost[SIZE][SIZE], job[SIZE], best;
static void permute(int k) {
  if (k == 1) {
    int sum = 0;
    for (int i = 0; i < SIZE; i++) sum += cost[i][job[i]];
    if (sum < best) best = sum;
    return;
  }
  for (int i = 0; i < k; i++) {
    permute(k - 1);
    int j = k % 2 ? 0 : i, t = job[j];
    job[j] = job[k - 1];
    job[k - 1] = t;
  }
}
int main(void) {
  for (int i = 0; i < SIZE; i++) job[i] = i;
  for (int r = 0; r < ROUNDS; r++) {
    fill_ints(cost, SIZE * SIZE, 1000);
    best = 1 << 30;
    permute(SIZE);
    report(best);
  }
}
