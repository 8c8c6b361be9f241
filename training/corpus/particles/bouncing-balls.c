// Balls falling and bouncing between a floor and two walls.
#include "../support.h"

enum { ROUNDS = 800 };
typedef struct { float *x, *y, *vx, *vy; size_t count; } Balls;

void advance(Balls *b, float dt) {
  for (size_t i = 0; i < b->count; i++) {
    b->vy[i] -= 9.8f * dt;
    b->x[i] += b->vx[i] * dt;
    b->y[i] += b->vy[i] * dt;
    if (b->y[i] < 0) b->y[i] = -b->y[i], b->vy[i] *= -0.95f;
    if (b->x[i] < 0 || b->x[i] > 2) b->vx[i] = -b->vx[i];
  }
}

int main(void) {
  size_t n = opaque(6000);
  float *all = allocate(16 * n);
  fill_floats(all, 4 * n);
  Balls balls = {all, all + n, all + 2 * n, all + 3 * n, n};
  for (int t = 0; t < ROUNDS; t++) advance(&balls, 0.01f);
  report_bytes(all, 16 * n);
}
