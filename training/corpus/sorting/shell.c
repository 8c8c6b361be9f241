// Shell sort with gaps of the form 3h + 1.
#include "../support.h"
enum { N = 70000 };
int main(void) {
  size_t n = opaque(N), gap = 1;
  double *a = allocate(n * sizeof *a);
  fill_doubles(a, n);
  while (gap < n / 3) gap = 3 * gap + 1;
  for (; gap; gap /= 3)
    for (size_t i = gap; i < n; i++) {
      double v = a[i];
      size_t j = i;
      for (; j >= gap && a[j - gap] > v; j -= gap) a[j] = a[j - gap];
      a[j] = v;
    }
  report_bytes(a, n * sizeof *a);
}
