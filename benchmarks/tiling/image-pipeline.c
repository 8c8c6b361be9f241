// Sharpens frames: a blur across, a blur down, an unsharp mask and a contrast curve.
#include "support.h"

void sharpen(int height, int width, const float *in, float *across, float *blur, float *out) {
  for (int y = 0; y < height; y++)
    for (int x = 1; x < width - 1; x++)
      across[y * width + x] = in[y * width + x - 1] + 2 * in[y * width + x] + in[y * width + x + 1];
  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++)
      blur[y * width + x] =
          (across[(y - 1) * width + x] + 2 * across[y * width + x] + across[(y + 1) * width + x]) / 16;
  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++)
      out[y * width + x] = 1.6f * in[y * width + x] - 0.6f * blur[y * width + x];
  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++) {
      float value = out[y * width + x];
      out[y * width + x] = value * (1.1f - 0.1f * value * value);
    }
}

int main(void) {
  int height = 2160, width = 3840, pixels = height * width;
  float *in = floats(pixels, 1), *across = floats(pixels, 0), *blur = floats(pixels, 0);
  float *out = floats(pixels, 0);
  for (int frame = 0; frame < 30; frame++) {
    in[frame * (width + 1)] += 1;
    sharpen(height, width, in, across, blur, out);
  }
  print_checksum(out, sizeof(float[pixels]));
  return 0;
}
