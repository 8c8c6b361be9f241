// Applies a finite-element operator by gathering, multiplying and scattering.
#include "../support.h"

enum { NODES = 3000, CELLS = 2500, K = 8, ROUNDS = 100 };
static int node[CELLS][K];
static double stiffness[K][K], x[NODES], y[NODES];

int main(void) {
  fill_ints(node, CELLS * K, NODES);
  fill_doubles(stiffness, K * K);
  fill_doubles(x, NODES);
  for (int t = 0; t < ROUNDS; t++)
    for (int e = 0; e < CELLS; e++) {
      double in[K], out[K] = {0};
      for (int a = 0; a < K; a++) in[a] = x[node[e][a]];
      for (int a = 0; a < K; a++)
        for (int b = 0; b < K; b++) out[a] += stiffness[a][b] * in[b];
      for (int a = 0; a < K; a++) y[node[e][a]] += out[a];
    }
  report_bytes(y, sizeof y);
}
