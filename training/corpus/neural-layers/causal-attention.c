// Attends to earlier tokens with squared scores as weights.
#include "../support.h"

enum { H = 3, T = 96, E = 32 };
static float q[H][T][E], k[H][T][E], v[H][T][E], p[T], out[T][H][E];

static void causal_attention(void) {
  for (int h = 0; h < H; h++)
    for (int i = 0; i < T; i++) {
      float total = 0;
      for (int j = 0; j <= i; j++) {
        float s = 0;
        for (int e = 0; e < E; e++)
          s += q[h][i][e] * k[h][j][e];
        p[j] = s * s;
        total += p[j];
      }
      for (int e = 0; e < E; e++) {
        float s = 0;
        for (int j = 0; j <= i; j++)
          s += p[j] * v[h][j][e];
        out[i][h][e] = s / total;
      }
    }
}

int main(void) {
  fill_floats(q, H * T * E);
  fill_floats(k, H * T * E);
  fill_floats(v, H * T * E);
  for (int round = 0; round < opaque(13); round++) {
    causal_attention();
  }
  report_bytes(p, sizeof p);
  report_bytes(out, sizeof out);
  return 0;
}
