// Accumulates the face normals of an indexed mesh at its vertices.
#include "../support.h"

enum { V = 3000, F = 6000, ROUNDS = 200 };
static double at[V][3], normal[V][3];
static int face[F][3];

int main(void) {
  fill_doubles(at, 3 * V);
  fill_ints(face, 3 * F, V);
  for (int t = 0; t < ROUNDS; t++)
    for (int f = 0; f < F; f++) {
      const double *a = at[face[f][0]], *b = at[face[f][1]], *c = at[face[f][2]];
      for (int k = 0; k < 3; k++) {
        int p = (k + 1) % 3, q = (k + 2) % 3;
        double area = (b[p] - a[p]) * (c[q] - a[q]) - (b[q] - a[q]) * (c[p] - a[p]);
        for (int v = 0; v < 3; v++) normal[face[f][v]][k] += area;
      }
    }
  report_bytes(normal, sizeof normal);
}
