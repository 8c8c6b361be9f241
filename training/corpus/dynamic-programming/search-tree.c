// Finds the binary search tree of least expected cost.
#include "../support.h"

void search_tree(int n, const double *p, double cost[n + 1][n + 1], int root[n + 1][n + 1]) {
  for (int i = n - 1; i >= 0; i--) {
    double w = 0;
    for (int j = i + 1; j <= n; j++) {
      w += p[j - 1];
      cost[i][j] = 1e30;
      for (int r = i; r < j; r++) {
        double c = cost[i][r] + cost[r + 1][j] + w;
        if (c < cost[i][j]) {
          cost[i][j] = c;
          root[i][j] = r;
        }
      }
    }
  }
}

int main(void) {
  const int n = 230;
  double *p = allocate(n * sizeof(double));
  double (*cost)[n + 1] = allocate((n + 1) * (n + 1) * sizeof(double));
  int (*root)[n + 1] = allocate((n + 1) * (n + 1) * sizeof(int));
  fill_doubles(p, n);
  for (int run = 0; run < opaque(2); run++) {
    search_tree(n, p, cost, root);
  }
  report_bytes(cost, (n + 1) * (n + 1) * sizeof(double));
  report_bytes(root, (n + 1) * (n + 1) * sizeof(int));
  return 0;
}
