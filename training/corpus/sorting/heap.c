// Heapsort in place.
#include "../support.h"
enum { N = 100000 };
static void sift(unsigned *a, int i, int n) {
  unsigned v = a[i];
  for (int c; (c = 2 * i + 1) < n; i = c) {
    if (c + 1 < n && a[c + 1] > a[c]) c++;
    if (a[c] <= v) break;
    a[i] = a[c];
  }
  a[i] = v;
}
int main(void) {
  static unsigned a[N];
  fill_ints(a, N, 1u << 30);
  for (int i = N / 2; i--;) sift(a, i, N);
  for (int n = N; --n;) { unsigned t = a[0]; a[0] = a[n]; a[n] = t; sift(a, 0, n); }
  report_bytes(a, sizeof a);
}
