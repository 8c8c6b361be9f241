// Contracts two four-index tensors over a pair of indices.
#include "../support.h"

void pair_amplitudes(int o, int v, double w[restrict v][v][v][v], double t[restrict v][v][o][o],
    double r[restrict v][v][o][o]) {
  for (int a = 0; a < v; a++)
    for (int b = 0; b < v; b++)
      for (int i = 0; i < o; i++)
        for (int j = 0; j < o; j++)
          for (int c = 0; c < v; c++)
            for (int d = 0; d < v; d++)
              r[a][b][i][j] += 0.5 * w[a][b][c][d] * t[c][d][i][j];
}

int main(void) {
  const int o = 7, v = 16;
  double (*w)[v][v][v] = allocate(v * v * v * v * sizeof(double));
  double (*t)[v][o][o] = allocate(v * v * o * o * sizeof(double));
  double (*r)[v][o][o] = allocate(v * v * o * o * sizeof(double));
  fill_doubles(w, v * v * v * v);
  fill_doubles(t, v * v * o * o);
  for (int run = 0; run < opaque(2); run++) {
    pair_amplitudes(o, v, w, t, r);
  }
  report_bytes(r, v * v * o * o * sizeof(double));
  return 0;
}
