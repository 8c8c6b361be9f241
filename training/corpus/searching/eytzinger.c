// Searches a sorted set laid out in breadth-first order.
#include "../support.h"
enum { N = 100000, ROUNDS = 200000 };
static int lay(int *tree, int n, int k, int value) {
  if (k > n) return value;
  tree[k] = lay(tree, n, 2 * k, value) + 3;
  return lay(tree, n, 2 * k + 1, tree[k]);
}
int main(void) {
  int n = opaque(N), *tree = allocate((n + 1) * sizeof *tree), top = lay(tree, n, 1, 0);
  uint64_t sum = 0;
  for (int q = 0; q < ROUNDS; q++) {
    int key = next_random() % top, k = 1;
    while (k <= n) k = 2 * k + (tree[k] < key);
    sum += tree[k >> __builtin_ffs(~k)];
  }
  report(sum);
}
