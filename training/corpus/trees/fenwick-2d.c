// Point updates and rectangle sums in a two-dimensional Fenwick tree.
#include "../support.h"
enum { N = 255, ROUNDS = 90000 };
static void add(int n, int tree[][n + 1], int y, int x, int v) {
  for (int i = y; i <= n; i += i & -i)
    for (int j = x; j <= n; j += j & -j) tree[i][j] += v;
}
static int sum(int n, int tree[][n + 1], int y, int x) {
  int s = 0;
  for (int i = y; i; i &= i - 1)
    for (int j = x; j; j &= j - 1) s += tree[i][j];
  return s;
}
int main(void) {
  static int tree[N + 1][N + 1];
  uint64_t total = 0;
  for (int r = 0, n = opaque(N); r < ROUNDS; r++) {
    int y = 1 + next_random() % N, x = 1 + next_random() % N;
    add(n, tree, y, x, r % 10);
    total += sum(n, tree, x, y);
  }
  report(total);
}
