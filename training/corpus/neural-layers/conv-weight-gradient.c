// Finds the gradient of a convolution layer's weights.
#include "../support.h"

static void conv_weight_gradient(int c, int k, int n, const float *restrict in, const float *restrict dy,
    float *restrict dw) {
  for (int o = 0; o < k; o++)
    for (int p = 0; p < c; p++)
      for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
          for (int y = 0; y < n; y++)
            for (int x = 0; x < n; x++)
              dw[((o * c + p) * 3 + i) * 3 + j] += dy[(o * n + y) * n + x] *
                  in[(p * (n + 2) + y + i) * (n + 2) + x + j];
}

int main(void) {
  const int c = 8, k = 10, n = 36;
  float *in = allocate(c * (n + 2) * (n + 2) * sizeof(float));
  float *dy = allocate(k * n * n * sizeof(float));
  float *dw = allocate(k * c * 3 * 3 * sizeof(float));
  fill_floats(in, c * (n + 2) * (n + 2));
  fill_floats(dy, k * n * n);
  for (int run = 0; run < opaque(7); run++) {
    conv_weight_gradient(c, k, n, in, dy, dw);
  }
  report_bytes(dw, k * c * 3 * 3 * sizeof(float));
  return 0;
}
