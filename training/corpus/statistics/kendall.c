// Counts concordant less discordant pairs between columns.
#include "../support.h"

void kendall(int n, int m, int x[n][m], int tau[m][m]) {
  for (int a = 0; a < m; a++)
    for (int b = 0; b < a; b++) {
      int s = 0;
      for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) {
          int p = (x[i][a] - x[j][a]) * (x[i][b] - x[j][b]);
          s += (p > 0) - (p < 0);
        }
      tau[a][b] = s;
    }
}

int main(void) {
  const int n = 150, m = 16;
  int (*x)[m] = allocate(n * m * sizeof(int));
  int (*tau)[m] = allocate(m * m * sizeof(int));
  fill_ints(x, n * m, 1000);
  for (int run = 0; run < opaque(8); run++) {
    kendall(n, m, x, tau);
  }
  report_bytes(tau, m * m * sizeof(int));
  return 0;
}
