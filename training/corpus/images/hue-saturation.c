// Converts floating-point colours to hue, saturation and value.
#include "../support.h"

enum { N = 30000, ROUNDS = 110 };
typedef struct { float r, g, b; } Colour;
static Colour in[N];
static float out[N][3];

int main(void) {
  fill_floats(in, 3 * N);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++) {
      float r = in[i].r + 0.001f * t, g = in[i].g, b = in[i].b;
      float high = r > g ? r : g, low = r < g ? r : g;
      if (b > high) high = b;
      if (b < low) low = b;
      float span = high - low + 1e-6f;
      out[i][0] += high == r ? (g - b) / span : high == g ? 2 + (b - r) / span : 4 + (r - g) / span;
      out[i][1] += span / high;
      out[i][2] += high;
    }
  report_bytes(out, sizeof out);
}
