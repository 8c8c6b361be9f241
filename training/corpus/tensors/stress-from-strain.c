// Applies a fourth-order stiffness to many 3 by 3 strains.
#include "../support.h"

void stress_from_strain(int n, double c[3][3][3][3], double strain[n][3][3], double stress[n][3][3]) {
  for (int p = 0; p < n; p++)
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++) {
        stress[p][i][j] = 0;
        for (int k = 0; k < 3; k++)
          for (int l = 0; l < 3; l++)
            stress[p][i][j] += c[i][j][k][l] * strain[p][k][l];
      }
}

int main(void) {
  const int n = 3000;
  double (*c)[3][3][3] = allocate(3 * 3 * 3 * 3 * sizeof(double));
  double (*strain)[3][3] = allocate(n * 3 * 3 * sizeof(double));
  double (*stress)[3][3] = allocate(n * 3 * 3 * sizeof(double));
  fill_doubles(c, 3 * 3 * 3 * 3);
  fill_doubles(strain, n * 3 * 3);
  for (int run = 0; run < opaque(54); run++) {
    stress_from_strain(n, c, strain, stress);
  }
  report_bytes(stress, n * 3 * 3 * sizeof(double));
  return 0;
}
