// The squared difference between a template and every window of an image.
#include "../support.h"

enum { ROUNDS = 3 };

void match(int n, int k, float *restrict score, const float *image, const float *patch) {
  for (int y = 0; y + k <= n; y++)
    for (int x = 0; x + k <= n; x++)
      for (int i = 0; i < k; i++)
        for (int j = 0; j < k; j++) {
          float d = image[(y + i) * n + x + j] - patch[i * k + j];
          score[y * n + x] += d * d;
        }
}

int main(void) {
  int n = opaque(150), k = opaque(11);
  float *image = allocate(4 * n * n), *score = allocate(4 * n * n), *patch = allocate(4 * k * k);
  fill_floats(image, n * n);
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(patch, k * k);
    match(n, k, score, image, patch);
  }
  report_bytes(score, 4 * n * n);
}
