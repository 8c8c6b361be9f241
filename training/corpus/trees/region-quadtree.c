// Counts the leaves of a quadtree that splits squares of uneven brightness.
#include "../support.h"
enum { N = 256, ROUNDS = 35 };
static uint8_t image[N][N];
static int leaves(int y, int x, int size, int tolerance) {
  int lo = 255, hi = 0, count = 0;
  for (int i = y; i < y + size; i++)
    for (int j = x; j < x + size; j++) {
      if (image[i][j] < lo) lo = image[i][j];
      if (image[i][j] > hi) hi = image[i][j];
    }
  if (hi - lo <= tolerance) return 1;
  for (int q = 0; q < 4; q++)
    count += leaves(y + q / 2 * size / 2, x + q % 2 * size / 2, size / 2, tolerance);
  return count;
}
int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) image[i][j] = i * j / 64 + next_random() % 8;
  for (int r = 0; r < ROUNDS; r++) report(leaves(0, 0, N, 6 + r % 16));
}
