// Bubble sort that sweeps in both directions.
#include "../support.h"
enum { N = 4800 };
static int a[N];
static int order(int i) {
  if (a[i] <= a[i + 1]) return 0;
  int t = a[i]; a[i] = a[i + 1]; a[i + 1] = t;
  return 1;
}
int main(void) {
  fill_ints(a, N, 1000000);
  for (int lo = 0, hi = N - 1, moved = 1; moved; lo++, hi--) {
    moved = 0;
    for (int i = lo; i < hi; i++) moved |= order(i);
    for (int i = hi - 2; i >= lo; i--) moved |= order(i);
  }
  report_bytes(a, sizeof a);
}
