// Counts the crossings of each integer segment with the others.
#include "../support.h"

enum { N = 700, ROUNDS = 31 };
typedef struct { int x0, y0, x1, y1; } Segment;
static Segment s[N];
static int crossings[N];

static int side(const Segment *a, int x, int y) {
  return (a->x1 - a->x0) * (y - a->y0) > (a->y1 - a->y0) * (x - a->x0);
}
static int splits(const Segment *a, const Segment *b) {
  return side(a, b->x0, b->y0) != side(a, b->x1, b->y1);
}

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    fill_ints(s, 4 * N, 10000);
    for (int i = 0; i < N; i++)
      for (int j = 0; j < i; j++) crossings[i] += splits(s + i, s + j) && splits(s + j, s + i);
  }
  report_bytes(crossings, sizeof crossings);
}
