// Shares a budget between projects for the greatest return.
#include "../support.h"

static int max(int a, int b) { return a > b ? a : b; }

void budget_allocation(size_t p, size_t b, int gain[p][b], int best[p + 1][b]) {
  for (size_t i = 0; i < p; i++)
    for (size_t total = 0; total < b; total++)
      for (size_t spent = 0; spent <= total; spent++)
        best[i + 1][total] = max(best[i + 1][total], best[i][total - spent] + gain[i][spent]);
}

int main(void) {
  const size_t p = 24, b = 400;
  int (*gain)[b] = allocate(p * b * sizeof(int));
  int (*best)[b] = allocate((p + 1) * b * sizeof(int));
  fill_ints(gain, p * b, 1000);
  for (int round = 0; round < opaque(5); round++) {
    budget_allocation(p, b, gain, best);
  }
  report_bytes(best, (p + 1) * b * sizeof(int));
  return 0;
}
