// Transposes every slice of a stack in place.
#include "../support.h"

void transpose_slices(int b, int n, int *t) {
  for (int s = 0; s < b; s++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < i; j++) {
        int v = t[(s * n + i) * n + j];
        t[(s * n + i) * n + j] = t[(s * n + j) * n + i];
        t[(s * n + j) * n + i] = v;
      }
}

int main(void) {
  const int b = 10, n = 128;
  int *t = allocate(b * n * n * sizeof(int));
  fill_ints(t, b * n * n, 100);
  for (int repeat = 0; repeat < opaque(75); repeat++) {
    transpose_slices(b, n, t);
  }
  report_bytes(t, b * n * n * sizeof(int));
  return 0;
}
