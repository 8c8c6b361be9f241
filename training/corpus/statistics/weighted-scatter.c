// Finds the weighted scatter matrix of columns about a centre.
#include "../support.h"

void weighted_scatter(int n, int m, double x[n][m], const double *w, const double *centre, double s[m][m]) {
  for (int a = 0; a < m; a++)
    for (int b = 0; b <= a; b++) {
      s[a][b] = 0;
      for (int i = 0; i < n; i++)
        s[a][b] += w[i] * (x[i][a] - centre[a]) * (x[i][b] - centre[b]);
      s[b][a] = s[a][b];
    }
}

int main(void) {
  const int n = 300, m = 150;
  double (*x)[m] = allocate(n * m * sizeof(double));
  double *w = allocate(n * sizeof(double));
  double *centre = allocate(m * sizeof(double));
  double (*s)[m] = allocate(m * m * sizeof(double));
  fill_doubles(x, n * m);
  fill_doubles(w, n);
  fill_doubles(centre, m);
  for (int run = 0; run < opaque(2); run++) {
    weighted_scatter(n, m, x, w, centre, s);
  }
  report_bytes(s, m * m * sizeof(double));
  return 0;
}
