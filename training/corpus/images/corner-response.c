// Harris corner strength from smoothed products of gradients.
#include "../support.h"

enum { N = 192, ROUNDS = 60 };
static float image[N][N], gx[N][N], gy[N][N], strength[N][N];

int main(void) {
  fill_floats(image, N * N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++)
        gx[y][x] = image[y][x + 1] - image[y][x - 1], gy[y][x] = image[y + 1][x] - image[y - 1][x];
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) {
        float a = 0, b = 0, c = 0;
        for (int i = -1; i <= 1; i++)
          for (int j = -1; j <= 1; j++) {
            float u = gx[y + i][x + j], v = gy[y + i][x + j];
            a += u * u, b += u * v, c += v * v;
          }
        strength[y][x] += a * c - b * b - 0.04f * (a + c) * (a + c);
      }
  }
  report_bytes(strength, sizeof strength);
}
