// Prim's minimum spanning tree of points in the plane.
#include "../support.h"
enum { N = 2600 };
typedef struct { float x, y, nearest; } Point;
static float square(float v) { return v * v; }
int main(void) {
  static Point p[N];
  fill_floats(p, 3 * N);
  double total = 0;
  for (int left = opaque(N) - 1; left > 0; left--) {
    Point added = p[left];
    int best = 0;
    for (int i = 0; i < left; i++) {
      float d = square(p[i].x - added.x) + square(p[i].y - added.y);
      if (d < p[i].nearest) p[i].nearest = d;
      if (p[i].nearest < p[best].nearest) best = i;
    }
    total += p[best].nearest;
    Point t = p[best]; p[best] = p[left - 1]; p[left - 1] = t;
  }
  report_double(total);
}
