// Bisects for the least capacity that ships the parcels in so many days.
#include "../support.h"
enum { N = 10000, ROUNDS = 40 };
static int weight[N];
static int days(int capacity) {
  int count = 1, load = 0;
  for (int i = 0; i < N; i++) {
    if (load + weight[i] > capacity) { count++; load = 0; }
    load += weight[i];
  }
  return count;
}
int main(void) {
  fill_ints(weight, N, 100);
  for (int r = 1; r <= ROUNDS; r++) {
    int lo = 100, hi = 100 * N;
    while (lo < hi)
      if (days((lo + hi) / 2) <= 20 * r) hi = (lo + hi) / 2;
      else lo = (lo + hi) / 2 + 1;
    report(lo);
  }
}
