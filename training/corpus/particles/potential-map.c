// The softened potential of point charges on a plane grid.
#include "../support.h"

enum { G = 96, ATOMS = 100, ROUNDS = 10 };
static struct { float x, y, z, charge; } atom[ATOMS];
static float map[G][G];

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(atom, 4 * ATOMS);
    for (int i = 0; i < G; i++)
      for (int j = 0; j < G; j++)
        for (int a = 0; a < ATOMS; a++) {
          float dx = j * 0.02f - atom[a].x, dy = i * 0.02f - atom[a].y;
          map[i][j] += atom[a].charge / (dx * dx + dy * dy + atom[a].z * atom[a].z);
        }
  }
  report_bytes(map, sizeof map);
}
