// Equalises the histogram of each tile of an image.
#include "../support.h"

enum { N = 384, TILE = 64, ROUNDS = 40 };
static uint8_t image[N][N];

static void equalise(int top, int left) {
  int count[256] = {0};
  for (int y = top; y < top + TILE; y++)
    for (int x = left; x < left + TILE; x++) count[image[y][x]]++;
  for (int v = 1; v < 256; v++) count[v] += count[v - 1];
  for (int y = top; y < top + TILE; y++)
    for (int x = left; x < left + TILE; x++) image[y][x] = count[image[y][x]] * 255 / (TILE * TILE);
}

int main(void) {
  fill_bytes(image, sizeof image, 180);
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 0; y < N; y += TILE)
      for (int x = 0; x < N; x += TILE) equalise(y, x);
  report_bytes(image, sizeof image);
}
