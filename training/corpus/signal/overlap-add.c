// Windows frames and adds them at a quarter-frame hop.
#include "../support.h"

static void overlap_add(size_t b, size_t h, const float *frame, const float *window, float *y) {
  for (size_t f = 0; f < b; f++)
    for (size_t i = 0; i < 4 * h; i++)
      y[f * h + i] += window[i] * frame[f * 4 * h + i];
}

int main(void) {
  size_t b = opaque(200), h = opaque(128);
  float *frame = allocate(b * 4 * h * sizeof(float));
  float *window = allocate(4 * h * sizeof(float));
  float *y = allocate((b + 3) * h * sizeof(float));
  fill_floats(frame, b * 4 * h);
  fill_floats(window, 4 * h);
  for (int run = 0; run < opaque(460); run++) {
    overlap_add(b, h, frame, window, y);
  }
  report_bytes(y, (b + 3) * h * sizeof(float));
  return 0;
}
