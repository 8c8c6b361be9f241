// Fills the table of the 0-1 knapsack problem.
#include "../support.h"

static int max(int a, int b) { return a > b ? a : b; }

static void knapsack_table(int n, int c, const int *weight, const int *value, int *best) {
  for (int i = 0; i < n; i++)
    for (int w = 0; w < c; w++)
      best[(i + 1) * c + w] = w < weight[i] ? best[i * c + w] :
          max(best[i * c + w], best[i * c + w - weight[i]] + value[i]);
}

int main(void) {
  int n = opaque(120), c = opaque(2000);
  int *weight = allocate(n * sizeof(int));
  int *value = allocate(n * sizeof(int));
  int *best = allocate((n + 1) * c * sizeof(int));
  fill_ints(weight, n, 100);
  fill_ints(value, n, 100);
  for (int run = 0; run < opaque(18); run++) {
    knapsack_table(n, c, weight, value, best);
  }
  report_bytes(best, (n + 1) * c * sizeof(int));
  return 0;
}
