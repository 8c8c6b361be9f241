// Rotates an image by small angles with bilinear sampling.
#include "../support.h"

enum { N = 200, ROUNDS = 40 };
static float in[N][N], out[N][N];

static float sample(float y, float x) {
  if (y < 0 || x < 0 || y >= N - 1 || x >= N - 1) return 0;
  int i = y, j = x;
  float top = in[i][j] + (x - j) * (in[i][j + 1] - in[i][j]);
  float bottom = in[i + 1][j] + (x - j) * (in[i + 1][j + 1] - in[i + 1][j]);
  return top + (y - i) * (bottom - top);
}

int main(void) {
  fill_floats(in, N * N);
  for (int t = 0; t < ROUNDS; t++) {
    float s = 0.5f * t / ROUNDS, c = 1 - s * s / 2;
    for (int y = -N / 2; y < N / 2; y++)
      for (int x = -N / 2; x < N / 2; x++)
        out[y + N / 2][x + N / 2] += sample(N / 2 + c * y + s * x, N / 2 + c * x - s * y);
  }
  report_bytes(out, sizeof out);
}
