// Order statistics by repeated Lomuto partition.
#include "../support.h"
enum { N = 5001, ROUNDS = 110 };
static float kth(float *a, int lo, int hi, int k) {
  while (lo < hi) {
    float pivot = a[hi];
    int at = lo;
    for (int i = lo; i < hi; i++)
      if (a[i] < pivot) { float t = a[i]; a[i] = a[at]; a[at++] = t; }
    a[hi] = a[at];
    a[at] = pivot;
    if (at == k) break;
    if (at < k) lo = at + 1;
    else hi = at - 1;
  }
  return a[k];
}
int main(void) {
  static float a[N];
  double sum = 0;
  for (int r = 0; r < ROUNDS; r++) { fill_floats(a, N); sum += kth(a, 0, N - 1, N / 2); }
  report_double(sum);
}
