// An eighth-order seismic wave update with a loop over the stencil's radius.
#include "../support.h"

enum { N = 280, ROUNDS = 29 };
static float field[2][N][N];
static const float tap[5] = {-1.4236f, 1.6f, -0.2f, 0.0254f, -0.0018f};

int main(void) {
  fill_floats(field, 2 * N * N);
  int radius = opaque(4);
  for (int t = 0; t < ROUNDS; t++) {
    float (*a)[N] = field[t & 1], (*b)[N] = field[~t & 1];
    for (int z = 4; z < N - 4; z++)
      for (int x = 4; x < N - 4; x++) {
        float sum = 0;
        for (int r = 0; r <= radius; r++)
          sum += tap[r] * (a[z - r][x] + a[z + r][x] + a[z][x - r] + a[z][x + r]);
        b[z][x] = 2 * a[z][x] - b[z][x] + 0.1f * sum;
      }
  }
  report_bytes(field, sizeof field);
}
