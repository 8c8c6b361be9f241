// Finds the overlap of all pairs of sets kept as flags.
#include "../support.h"

void jaccard(int n, int m, uint8_t has[restrict n][m], float sim[restrict n][n]) {
  for (int a = 0; a < n; a++)
    for (int b = a + 1; b < n; b++) {
      int both = 0, any = 0;
      for (int k = 0; k < m; k++) {
        both += has[a][k] & has[b][k];
        any += has[a][k] | has[b][k];
      }
      sim[a][b] = sim[b][a] = both / (any + 1.0f);
    }
}

int main(void) {
  const int n = 160, m = 400;
  uint8_t (*has)[m] = allocate(n * m * sizeof(uint8_t));
  float (*sim)[n] = allocate(n * n * sizeof(float));
  fill_bytes(has, n * m, 2);
  for (int round = 0; round < opaque(16); round++) {
    jaccard(n, m, has, sim);
  }
  report_bytes(sim, n * n * sizeof(float));
  return 0;
}
