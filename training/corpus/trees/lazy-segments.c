// Range additions and range maxima in a lazy segment tree.
#include "../support.h"
enum { N = 10000, ROUNDS = 35000 };
static int64_t top[4 * N], lazy[4 * N];
static int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }
static void add(int n, int lo, int hi, int a, int b, int v) {
  if (b <= lo || hi <= a) return;
  if (a <= lo && hi <= b) { top[n] += v; lazy[n] += v; return; }
  add(2 * n, lo, (lo + hi) / 2, a, b, v);
  add(2 * n + 1, (lo + hi) / 2, hi, a, b, v);
  top[n] = lazy[n] + max(top[2 * n], top[2 * n + 1]);
}
static int64_t query(int n, int lo, int hi, int a, int b) {
  if (b <= lo || hi <= a) return 0;
  if (a <= lo && hi <= b) return top[n];
  return lazy[n] + max(query(2 * n, lo, (lo + hi) / 2, a, b), query(2 * n + 1, (lo + hi) / 2, hi, a, b));
}
int main(void) {
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    int a = next_random() % N, b = a + 1 + next_random() % (N - a);
    if (r % 2) add(1, 0, N, a, b, r % 100);
    else sum += query(1, 0, N, a, b);
  }
  report(sum);
}
