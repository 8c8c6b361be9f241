// Runs a diagonal state-space layer over a sequence.
#include "../support.h"

static void state_space_scan(int t, int c, int s, const float *restrict x, const float *restrict decay,
    const float *restrict in, const float *restrict out, float *restrict h, float *restrict y) {
  for (int i = 0; i < t; i++)
    for (int k = 0; k < c; k++) {
      float a = 0;
      for (int j = 0; j < s; j++) {
        h[k * s + j] = 0.6f * decay[k * s + j] * h[k * s + j] + in[i * s + j] * x[i * c + k];
        a += out[i * s + j] * h[k * s + j];
      }
      y[i * c + k] = a;
    }
}

int main(void) {
  int t = opaque(200), c = opaque(48), s = opaque(16);
  float *x = allocate(t * c * sizeof(float));
  float *decay = allocate(c * s * sizeof(float));
  float *in = allocate(t * s * sizeof(float));
  float *out = allocate(t * s * sizeof(float));
  float *h = allocate(c * s * sizeof(float));
  float *y = allocate(t * c * sizeof(float));
  fill_floats(x, t * c);
  fill_floats(decay, c * s);
  fill_floats(in, t * s);
  fill_floats(out, t * s);
  for (int pass = 0; pass < opaque(51); pass++) {
    state_space_scan(t, c, s, x, decay, in, out, h, y);
  }
  report_bytes(h, c * s * sizeof(float));
  report_bytes(y, t * c * sizeof(float));
  return 0;
}
