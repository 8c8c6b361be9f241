// The lower convex hull of points already sorted by x.
#include "../support.h"

enum { N = 20000, ROUNDS = 40 };
typedef struct { int64_t x, y; } Point;
static Point point[N], hull[N];

static int64_t turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

int main(void) {
  uint64_t digest = 0;
  for (int i = 0; i < N; i++) point[i] = (Point){i, next_random() % 100000};
  for (int t = 0; t < ROUNDS; t++) {
    int size = 0;
    for (int i = t; i < N; i++) {
      while (size > 1 && turn(hull[size - 2], hull[size - 1], point[i]) <= 0) size--;
      hull[size++] = point[i];
    }
    for (int i = 0; i < size; i++) digest = digest * 31 + hull[i].x;
  }
  report(digest);
}
