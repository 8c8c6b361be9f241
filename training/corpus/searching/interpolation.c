// Interpolation search among nearly uniform values.
#include "../support.h"
enum { N = 40000, ROUNDS = 170000 };
size_t find(const double *a, size_t n, double key) {
  size_t lo = 0, hi = n - 1;
  while (lo < hi && key > a[lo] && key < a[hi]) {
    size_t at = lo + (size_t)((key - a[lo]) / (a[hi] - a[lo]) * (hi - lo));
    if (a[at] < key) lo = at + 1;
    else hi = at - 1;
  }
  return lo;
}
int main(void) {
  static double a[N];
  fill_doubles(a, N);
  for (int i = 1; i < N; i++) a[i] += a[i - 1];
  uint64_t sum = 0;
  for (int q = 0; q < ROUNDS; q++) sum += find(a, N, next_random() % N);
  report(sum);
}
