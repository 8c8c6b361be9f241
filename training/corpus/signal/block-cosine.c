// Takes the cosine transform of every 8 by 8 block.
#include <math.h>
#include "../support.h"

enum { N = 256 };
static float x[N][N], c[8][8], t[8][8], y[N][N];

static void block_cosine(void) {
  for (int a = 0; a < N; a += 8)
    for (int b = 0; b < N; b += 8) {
      for (int u = 0; u < 8; u++)
        for (int j = 0; j < 8; j++) {
          t[u][j] = 0;
          for (int k = 0; k < 8; k++)
            t[u][j] += c[u][k] * x[a + k][b + j];
        }
      for (int u = 0; u < 8; u++)
        for (int v = 0; v < 8; v++) {
          float s = 0;
          for (int k = 0; k < 8; k++)
            s += t[u][k] * c[v][k];
          y[a + u][b + v] = s;
        }
    }
}

int main(void) {
  fill_floats(x, N * N);
  for (int u = 0; u < 8; u++)
    for (int k = 0; k < 8; k++)
      c[u][k] = cosf(0.19634954f * u * (2 * k + 1));
  for (int round = 0; round < opaque(49); round++) {
    block_cosine();
  }
  report_bytes(c, sizeof c);
  report_bytes(t, sizeof t);
  report_bytes(y, sizeof y);
  return 0;
}
