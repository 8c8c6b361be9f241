// Labels the islands of a grid recursively.
#include "../support.h"
enum { N = 200, ROUNDS = 8 };
static unsigned char land[N][N];
static int label[N][N];
static int fill(int y, int x, int mark, int sea) {
  if (y < 0 || x < 0 || y >= N || x >= N || land[y][x] % 4 / 2 == sea % 2 || label[y][x] == mark) return 0;
  label[y][x] = mark;
  int size = 1 + fill(y - 1, x, mark, sea);
  size += fill(y + 1, x, mark, sea);
  size += fill(y, x - 1, mark, sea);
  return size + fill(y, x + 1, mark, sea);
}
int main(void) {
  fill_bytes(land, sizeof land, 4);
  uint64_t h = 0;
  for (int r = 1; r <= ROUNDS; r++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) h = h * 3 + fill(y, x, r, r);
  report(h);
}
