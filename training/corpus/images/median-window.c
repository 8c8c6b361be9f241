// A 3 by 3 median filter by partial exchange sorting.
#include "../support.h"

enum { N = 190, ROUNDS = 240 };
static uint8_t in[N][N], out[N][N];

static void order(uint8_t *a, uint8_t *b) {
  uint8_t low = *a < *b ? *a : *b, high = *a < *b ? *b : *a;
  *a = low, *b = high;
}

int main(void) {
  fill_bytes(in, sizeof in, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) {
        uint8_t v[9];
        for (int k = 0; k < 9; k++) v[k] = in[y + k / 3 - 1][x + k % 3 - 1];
        for (int i = 0; i < 5; i++)
          for (int j = i + 1; j < 9; j++) order(&v[i], &v[j]);
        out[y][x] += v[4];
      }
  report_bytes(out, sizeof out);
}
