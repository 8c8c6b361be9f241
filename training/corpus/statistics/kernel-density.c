// Estimates a density on a plane with a parabolic kernel.
#include "../support.h"

static float maxf(float a, float b) { return a > b ? a : b; }
static float sqf(float x) { return x * x; }

static void kernel_density(int n, int g, const float *restrict px, const float *restrict py,
    float *restrict density) {
  for (int i = 0; i < g; i++)
    for (int j = 0; j < g; j++)
      for (int k = 0; k < n; k++)
        density[i * g + j] += maxf(0, 1 - 20 * (sqf(px[k] - 0.5f - 1.0f * i / g) +
            sqf(py[k] - 0.5f - 1.0f * j / g)));
}

int main(void) {
  const int n = 500, g = 48;
  float *px = allocate(n * sizeof(float));
  float *py = allocate(n * sizeof(float));
  float *density = allocate(g * g * sizeof(float));
  fill_floats(px, n);
  fill_floats(py, n);
  for (int repeat = 0; repeat < opaque(6); repeat++) {
    kernel_density(n, g, px, py, density);
  }
  report_bytes(density, g * g * sizeof(float));
  return 0;
}
