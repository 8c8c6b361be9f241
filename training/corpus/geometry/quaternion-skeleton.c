// Composes joint rotations down the bones of many skeletons.
#include "../support.h"

enum { FIGURES = 100, BONES = 40, ROUNDS = 400 };
typedef struct { float w, x, y, z; } Turn;
static Turn local[FIGURES][BONES], world[FIGURES][BONES];

static Turn compose(Turn a, Turn b) {
  return (Turn){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

int main(void) {
  float reach[FIGURES] = {0};
  fill_floats(local, 4 * FIGURES * BONES);
  for (int t = 0; t < ROUNDS; t++)
    for (int f = 0; f < FIGURES; f++) {
      world[f][0] = (Turn){1, 0.001f * t, 0, 0};
      for (int b = 1; b < BONES; b++) world[f][b] = compose(world[f][(b - 1) / 2], local[f][b]);
      reach[f] += world[f][t % BONES].w;
    }
  report_bytes(reach, sizeof reach);
  report_bytes(world, sizeof world);
}
