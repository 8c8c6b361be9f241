// The kinetic stress tensor and a thermostat that rescales velocities.
#include "../support.h"

enum { ROUNDS = 100 };

void measure(int n, double stress[3][3], double v[3][n], const double *mass) {
  for (int a = 0; a < 3; a++)
    for (int b = 0; b < 3; b++) {
      stress[a][b] = 0;
      for (int i = 0; i < n; i++) stress[a][b] += mass[i] * v[a][i] * v[b][i];
    }
}

int main(void) {
  int n = opaque(9000);
  double (*v)[n] = allocate(24 * n), *mass = allocate(8 * n), stress[3][3];
  fill_doubles(v, 3 * n);
  fill_doubles(mass, n);
  for (int t = 0; t < ROUNDS; t++) {
    measure(n, stress, v, mass);
    for (int i = 0; i < n; i++)
      for (int a = 0; a < 3; a++) v[a][i] *= 0.99 + 0.01 * n / stress[a][a];
  }
  report_bytes(stress, sizeof stress);
}
