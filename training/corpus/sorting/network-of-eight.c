// Sorts groups of eight with a fixed table of comparators.
#include "../support.h"
enum { N = 2000, ROUNDS = 150 };
static const int pairs[19][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {1, 2},
    {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7}, {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
static uint32_t a[N][8];
static void order(uint32_t *x, uint32_t *y) {
  uint32_t lo = *x < *y ? *x : *y, hi = *x < *y ? *y : *x;
  *x = lo; *y = hi;
}
int main(void) {
  fill_ints(a, N * 8, 1u << 30);
  for (int r = 0; r < ROUNDS; r++)
    for (int g = 0; g < N; g++) {
      for (int k = 0; k < 8; k++) a[g][k] = a[g][k] * 69069 + k;
      for (int p = 0; p < 19; p++) order(&a[g][pairs[p][0]], &a[g][pairs[p][1]]);
    }
  report_bytes(a, sizeof a);
}
