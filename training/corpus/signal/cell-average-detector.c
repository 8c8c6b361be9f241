// Flags echoes that stand above the cells on both sides in range.
#include "../support.h"

static float maxf(float a, float b) { return a > b ? a : b; }

int main(void) {
  int r = opaque(300), d = opaque(128);
  float (*p)[d] = allocate(r * d * sizeof(float));
  uint8_t (*hit)[d] = allocate(r * d * sizeof(uint8_t));
  fill_floats(p, r * d);
  for (int repeat = 0; repeat < opaque(40); repeat++) {
    for (int j = 0; j < d; j++)
      for (int i = 12; i < r - 12; i++) {
        float before = 0, after = 0;
        for (int k = 3; k < 13; k++) {
          before += p[i - k][j];
          after += p[i + k][j];
        }
        hit[i][j] = p[i][j] > 0.13f * maxf(before, after);
      }
  }
  report_bytes(hit, r * d * sizeof(uint8_t));
  return 0;
}
