// Transforms vertices by a 4 by 4 matrix and divides by depth.
#include "../support.h"

enum { ROUNDS = 500 };

void project(size_t n, float (*screen)[3], float (*vertex)[4], float m[4][4]) {
  for (size_t i = 0; i < n; i++) {
    float clip[4] = {0};
    for (int r = 0; r < 4; r++)
      for (int c = 0; c < 4; c++) clip[r] += m[r][c] * vertex[i][c];
    for (int r = 0; r < 3; r++) screen[i][r] += clip[r] / clip[3];
  }
}

int main(void) {
  size_t n = opaque(5000);
  void *vertex = allocate(16 * n), *screen = allocate(12 * n);
  float m[4][4];
  fill_floats(vertex, 4 * n);
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(m, 16);
    project(n, screen, vertex, m);
  }
  report_bytes(screen, 12 * n);
}
