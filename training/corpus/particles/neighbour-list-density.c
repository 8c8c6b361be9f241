// Smoothed-particle densities gathered through fixed neighbour lists.
#include "../support.h"

enum { K = 24, ROUNDS = 40 };
typedef struct { double x, y, z, density; } Particle;

static double kernel(double r2) { return r2 < 1 ? (1 - r2) * (1 - r2) * (1 - r2) : 0; }

int main(void) {
  int n = opaque(4000), *near = allocate(4 * n * K);
  Particle *p = allocate(n * sizeof *p);
  fill_doubles(p, 4 * n);
  fill_ints(near, n * K, n);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < n; i++)
      for (int k = 0; k < K; k++) {
        const Particle *q = &p[near[i * K + k]];
        double dx = p[i].x - q->x, dy = p[i].y - q->y, dz = p[i].z - q->z;
        p[i].density += kernel(dx * dx + dy * dy + dz * dz);
      }
  report_bytes(p, n * sizeof *p);
}
