// Counts triangles in an adjacency matrix of bytes.
#include "../support.h"
enum { N = 420 };
int main(void) {
  size_t n = opaque(N);
  unsigned char *a = allocate(n * n);
  fill_bytes(a, n * n, 2);
  uint64_t count = 0;
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      if (i != j && a[i * n + j])
        for (size_t k = j + 1; k < n; k++) count += a[j * n + k] & a[k * n + i];
  report(count);
}
