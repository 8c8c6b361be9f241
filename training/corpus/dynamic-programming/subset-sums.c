// Sums several functions over all subsets of every set.
#include "../support.h"

int main(void) {
  const int b = 13, w = 6;
  uint32_t *f = allocate(8192 * w * sizeof(uint32_t));
  fill_ints(f, 8192 * w, 100);
  for (int round = 0; round < opaque(66); round++) {
    for (int bit = 0; bit < b; bit++)
      for (int set = 0; set < 8192; set++)
        if (set >> bit & 1)
          for (int k = 0; k < w; k++)
            f[set * w + k] += f[(set ^ 1 << bit) * w + k];
  }
  report_bytes(f, 8192 * w * sizeof(uint32_t));
  return 0;
}
