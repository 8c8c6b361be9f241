// Online regression with rank-one updates of the inverse covariance.
#include "../support.h"

enum { D = 72, ROUNDS = 2000 };
static double p[D][D], w[D], x[D], gain[D];

int main(void) {
  for (int i = 0; i < D; i++) p[i][i] = 10;
  for (int t = 0; t < ROUNDS; t++) {
    fill_doubles(x, D);
    double scale = 1, error = x[0] * x[1];
    for (int i = 0; i < D; i++) {
      gain[i] = 0;
      for (int j = 0; j < D; j++) gain[i] += p[i][j] * x[j];
    }
    for (int i = 0; i < D; i++) scale += x[i] * gain[i], error -= w[i] * x[i];
    for (int i = 0; i < D; i++) {
      w[i] += gain[i] * error / scale;
      for (int j = 0; j < D; j++) p[i][j] -= gain[i] * gain[j] / scale;
    }
  }
  report_bytes(w, sizeof w);
}
