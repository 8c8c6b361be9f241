// Takes the Walsh-Hadamard transform of each column.
#include "../support.h"

int main(void) {
  const int n = 512, c = 40;
  uint32_t (*x)[c] = allocate(n * c * sizeof(uint32_t));
  fill_ints(x, n * c, 100);
  for (int pass = 0; pass < opaque(83); pass++) {
    for (int k = 0; k < c; k++)
      for (int h = 1; h < n; h *= 2)
        for (int b = 0; b < n; b += 2 * h)
          for (int i = b; i < b + h; i++) {
            uint32_t p = x[i][k], q = x[i + h][k];
            x[i][k] = p + q;
            x[i + h][k] = p - q;
          }
  }
  report_bytes(x, n * c * sizeof(uint32_t));
  return 0;
}
