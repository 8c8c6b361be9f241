// Sums a data cube along each of its three axes.
#include "../support.h"

enum { A = 48, B = 60, C = 70, ROUNDS = 81 };
static float cube[A][B][C], ab[A][B], ac[A][C], bc[B][C];

int main(void) {
  fill_floats(cube, A * B * C);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < A; i++)
      for (int j = 0; j < B; j++)
        for (int k = 0; k < C; k++) ab[i][j] += cube[i][j][k];
    for (int i = 0; i < A; i++)
      for (int k = 0; k < C; k++)
        for (int j = 0; j < B; j++) ac[i][k] += cube[i][j][k];
    for (int j = 0; j < B; j++)
      for (int k = 0; k < C; k++)
        for (int i = 0; i < A; i++) bc[j][k] += cube[i][j][k];
  }
  report_bytes(ab, sizeof ab);
  report_bytes(ac, sizeof ac);
  report_bytes(bc, sizeof bc);
}
