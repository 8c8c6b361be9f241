// A histogram of pair distances in a periodic box.
#include "../support.h"

float sqrtf(float);
enum { ROUNDS = 5 };

static float wrap(float d) { return d > 0.5f ? d - 1 : d < -0.5f ? d + 1 : d; }

int main(void) {
  int n = opaque(700), bins[128] = {0};
  float (*at)[3] = allocate(12 * n);
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(at, 3 * n);
    for (int i = 0; i < n; i++)
      for (int j = 0; j < i; j++) {
        float r2 = 0;
        for (int k = 0; k < 3; k++) r2 += wrap(at[i][k] - at[j][k]) * wrap(at[i][k] - at[j][k]);
        bins[(int)(sqrtf(r2) * 128)]++;
      }
  }
  report_bytes(bins, sizeof bins);
}
