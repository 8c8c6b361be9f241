// Plays the game of life on a byte grid.
#include "../support.h"

static void life(int n, uint8_t *restrict a, uint8_t *restrict b) {
  for (int t = 0; t < 10; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++) {
        int s = 0;
        for (int y = 0; y < 3; y++)
          for (int x = 0; x < 3; x++)
            s += a[(i + y - 1) * n + j + x - 1];
        b[i * n + j] = s == 3 || (s == 4 && a[i * n + j]);
      }
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        a[i * n + j] = b[i * n + j];
  }
}

int main(void) {
  int n = opaque(300);
  uint8_t *a = allocate(n * n * sizeof(uint8_t));
  uint8_t *b = allocate(n * n * sizeof(uint8_t));
  fill_bytes(a, n * n, 2);
  for (int pass = 0; pass < opaque(2); pass++) {
    life(n, a, b);
  }
  report_bytes(a, n * n * sizeof(uint8_t));
  report_bytes(b, n * n * sizeof(uint8_t));
  return 0;
}
