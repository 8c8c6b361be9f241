// Composites a translucent layer over a canvas.
#include "../support.h"

enum { ROUNDS = 150 };
typedef struct { uint8_t r, g, b, a; } Pixel;

static uint8_t mix(int over, int under, int alpha) { return (over * alpha + under * (255 - alpha)) / 255; }

void blend(Pixel *canvas, const Pixel *layer, size_t n) {
  for (size_t i = 0; i < n; i++) {
    Pixel s = layer[i], d = canvas[i];
    canvas[i] = (Pixel){mix(s.r, d.r, s.a), mix(s.g, d.g, s.a), mix(s.b, d.b, s.a), mix(255, d.a, s.a)};
  }
}

int main(void) {
  size_t n = opaque(50000);
  Pixel *canvas = allocate(4 * n), *layer = allocate(4 * (n + ROUNDS));
  fill_bytes(layer, 4 * (n + ROUNDS), 256);
  for (int t = 0; t < ROUNDS; t++) blend(canvas, layer + t, n);
  report_bytes(canvas, 4 * n);
}
