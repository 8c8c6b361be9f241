// Counts the subsets with a given sum, pruning by what is left.
#include "../support.h"
enum { ITEMS = 20, ROUNDS = 10 };
static int count(const int *item, int n, int target, int left) {
  if (target < 0 || target > left) return 0;
  if (!n) return 1;
  return count(item + 1, n - 1, target - *item, left - *item) + count(item + 1, n - 1, target, left - *item);
}
int main(void) {
  int item[ITEMS];
  for (int r = 0; r < ROUNDS; r++) {
    int total = 0;
    fill_ints(item, ITEMS, 1000);
    for (int i = 0; i < ITEMS; i++) total += item[i];
    report(count(item, ITEMS, total / 2, total));
  }
}
