// An angular three-body energy over each atom's pairs of bonds.
#include "../support.h"

enum { ROUNDS = 76 };

static float dot(const float *a, const float *b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

int main(void) {
  int n = opaque(800), most = opaque(16), *bonds = allocate(4 * n);
  float (*bond)[most][3] = allocate(12 * n * most), *energy = allocate(4 * n);
  fill_floats(bond, 3 * n * most);
  fill_ints(bonds, n, most);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j <= bonds[i]; j++)
        for (int k = 0; k < j; k++) {
          float *a = bond[i][j], *b = bond[i][k], bend = dot(a, b) + 1.0f / 3;
          energy[i] += bend * bend / (dot(a, a) * dot(b, b));
        }
  report_bytes(energy, 4 * n);
}
