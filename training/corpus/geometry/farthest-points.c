// Samples a point cloud by always taking the point farthest from those chosen.
#include "../support.h"

enum { ROUNDS = 600 };
typedef struct { float x, y, z; } Point;

int main(void) {
  int n = opaque(8000), last = 0;
  Point *p = allocate(n * sizeof *p);
  float *gap = allocate(4 * n);
  fill_floats(p, 3 * n);
  fill_floats(gap, n);
  for (int t = 0; t < ROUNDS; t++) {
    Point c = p[last];
    for (int i = 0; i < n; i++) {
      float dx = p[i].x - c.x, dy = p[i].y - c.y, dz = p[i].z - c.z, d = dx * dx + dy * dy + dz * dz;
      gap[i] = d < gap[i] ? d : gap[i];
    }
    float widest = 0;
    for (int i = 0; i < n; i++)
      if (gap[i] > widest) widest = gap[i], last = i;
  }
  report_bytes(gap, 4 * n);
}
