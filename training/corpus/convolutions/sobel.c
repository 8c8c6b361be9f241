// Finds the edge strength of a byte image.
#include "../support.h"

static int min(int a, int b) { return a < b ? a : b; }
static int magnitude(int x) { return x < 0 ? -x : x; }

void sobel(int h, int w, const uint8_t *restrict p, uint8_t *restrict out) {
  for (int y = 1; y < h - 1; y++)
    for (int x = 1; x < w - 1; x++) {
      int gx = p[(y - 1) * w + x + 1] - p[(y - 1) * w + x - 1] +
          2 * (p[y * w + x + 1] - p[y * w + x - 1]) + p[(y + 1) * w + x + 1] - p[(y + 1) * w + x - 1];
      int gy = p[(y + 1) * w + x - 1] - p[(y - 1) * w + x - 1] +
          2 * (p[(y + 1) * w + x] - p[(y - 1) * w + x]) + p[(y + 1) * w + x + 1] - p[(y - 1) * w + x + 1];
      out[y * w + x] = min(255, magnitude(gx) + magnitude(gy));
    }
}

int main(void) {
  const int h = 480, w = 640;
  uint8_t *p = allocate(h * w * sizeof(uint8_t));
  uint8_t *out = allocate(h * w * sizeof(uint8_t));
  fill_bytes(p, h * w, 256);
  for (int run = 0; run < opaque(64); run++) {
    sobel(h, w, p, out);
  }
  report_bytes(out, h * w * sizeof(uint8_t));
  return 0;
}
