// Relaxes a loaded plate by applying the Laplacian twice.
#include "../support.h"

enum { N = 256, ROUNDS = 80 };
static double w[N][N], moment[N][N], force[N][N];

static void laplacian(double out[N][N], double in[N][N]) {
  for (int i = 1; i < N - 1; i++)
    for (int j = 1; j < N - 1; j++)
      out[i][j] = in[i - 1][j] + in[i + 1][j] + in[i][j - 1] + in[i][j + 1] - 4 * in[i][j];
}

int main(void) {
  fill_doubles(w, N * N);
  for (int t = 0; t < ROUNDS; t++) {
    laplacian(moment, w);
    laplacian(force, moment);
    for (int i = 2; i < N - 2; i++)
      for (int j = 2; j < N - 2; j++) w[i][j] += 0.02 * (0.001 - force[i][j]);
  }
  report_bytes(w, sizeof w);
}
