// Merge sort that doubles the run length between two buffers.
#include "../support.h"
enum { N = 100000 };
static void merge(const float *restrict in, float *restrict out, size_t lo, size_t mid, size_t hi) {
  for (size_t i = lo, j = mid, k = lo; k < hi; k++)
    out[k] = j == hi || (i < mid && in[i] <= in[j]) ? in[i++] : in[j++];
}
int main(void) {
  size_t n = opaque(N);
  float *a = allocate(n * 4), *b = allocate(n * 4);
  fill_floats(a, n);
  for (size_t w = 1; w < n; w *= 2) {
    for (size_t i = 0; i < n; i += 2 * w)
      merge(a, b, i, i + w < n ? i + w : n, i + 2 * w < n ? i + 2 * w : n);
    float *t = a; a = b; b = t;
  }
  report_bytes(a, n * 4);
}
