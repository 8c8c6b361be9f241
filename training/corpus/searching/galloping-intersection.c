// Intersects a short sorted list with a long one by exponential search.
#include "../support.h"
enum { LONG = 60000, SHORT = 2000, ROUNDS = 120 };
static int big[LONG], small[SHORT];
static int gallop(int lo, int key) {
  int step = 1;
  while (lo + step < LONG && big[lo + step] < key) { lo += step; step *= 2; }
  int hi = lo + step < LONG ? lo + step : LONG - 1;
  while (lo < hi) {
    int mid = (lo + hi) / 2;
    if (big[mid] < key) lo = mid + 1;
    else hi = mid;
  }
  return lo;
}
int main(void) {
  for (int i = 1; i < LONG; i++) big[i] = big[i - 1] + 1 + next_random() % 3;
  for (int i = 1; i < SHORT; i++) small[i] = small[i - 1] + 1 + next_random() % 100;
  uint64_t common = 0;
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0, at = 0; i < SHORT; i++) common += big[at = gallop(at, small[i] + r)] == small[i] + r;
  report(common);
}
