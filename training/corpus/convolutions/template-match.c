// Scores a template at every position by squared differences.
#include "../support.h"

static void template_match(int n, int t, const uint8_t *image, const uint8_t *part, int *score) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) {
      int s = 0;
      for (int i = 0; i < t; i++)
        for (int j = 0; j < t; j++) {
          int d = image[(y + i) * (n + t) + x + j] - part[i * t + j];
          s += d * d;
        }
      score[y * n + x] = s;
    }
}

int main(void) {
  int n = opaque(100), t = opaque(16);
  uint8_t *image = allocate((n + t) * (n + t) * sizeof(uint8_t));
  uint8_t *part = allocate(t * t * sizeof(uint8_t));
  int *score = allocate(n * n * sizeof(int));
  fill_bytes(image, (n + t) * (n + t), 256);
  fill_bytes(part, t * t, 256);
  for (int repeat = 0; repeat < opaque(4); repeat++) {
    template_match(n, t, image, part, score);
  }
  report_bytes(score, n * n * sizeof(int));
  return 0;
}
