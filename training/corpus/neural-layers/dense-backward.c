// Finds the gradients of a dense layer's weights, bias and input.
#include "../support.h"

void dense_backward(int b, int n, int m, float x[b][n], float w[n][m], float dy[b][m], float dx[b][n],
    float dw[n][m], float *db) {
  for (int s = 0; s < b; s++)
    for (int o = 0; o < m; o++) {
      db[o] += dy[s][o];
      for (int i = 0; i < n; i++) {
        dw[i][o] += x[s][i] * dy[s][o];
        dx[s][i] += w[i][o] * dy[s][o];
      }
    }
}

int main(void) {
  const int b = 40, n = 220, m = 150;
  float (*x)[n] = allocate(b * n * sizeof(float));
  float (*w)[m] = allocate(n * m * sizeof(float));
  float (*dy)[m] = allocate(b * m * sizeof(float));
  float (*dx)[n] = allocate(b * n * sizeof(float));
  float (*dw)[m] = allocate(n * m * sizeof(float));
  float *db = allocate(m * sizeof(float));
  fill_floats(x, b * n);
  fill_floats(w, n * m);
  fill_floats(dy, b * m);
  for (int repeat = 0; repeat < opaque(4); repeat++) {
    dense_backward(b, n, m, x, w, dy, dx, dw, db);
  }
  report_bytes(dx, b * n * sizeof(float));
  report_bytes(dw, n * m * sizeof(float));
  report_bytes(db, m * sizeof(float));
  return 0;
}
