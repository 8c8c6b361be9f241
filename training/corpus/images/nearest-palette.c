// Maps each pixel to the nearest colour of a palette.
#include "../support.h"

enum { N = 10000, ROUNDS = 10 };
static uint8_t pixel[N][3], palette[256][3], chosen[N];

int main(void) {
  int colours = opaque(60);
  fill_bytes(pixel, sizeof pixel, 256);
  for (int t = 0; t < ROUNDS; t++) {
    fill_bytes(palette, sizeof palette, 256);
    for (int i = 0; i < N; i++) {
      int best = 1 << 20, index = 0;
      for (int p = 0; p < colours; p++) {
        int far = 0;
        for (int c = 0; c < 3; c++) far += (pixel[i][c] - palette[p][c]) * (pixel[i][c] - palette[p][c]);
        if (far < best) best = far, index = p;
      }
      chosen[i] ^= index;
    }
  }
  report_bytes(chosen, sizeof chosen);
}
