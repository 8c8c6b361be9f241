// Ternary search for the point whose weighted distance to the farthest site is least.
#include "../support.h"
enum { N = 2000, ROUNDS = 35 };
static double cost(int n, const double site[n][2], double x) {
  double worst = 0;
  for (int i = 0; i < n; i++) {
    double d = __builtin_fabs(site[i][0] - x) * site[i][1];
    if (d > worst) worst = d;
  }
  return worst;
}
int main(void) {
  static double site[N][2];
  for (int r = 0, n = opaque(N); r < ROUNDS; r++) {
    fill_doubles(site, 2 * n);
    double lo = 0, hi = 2;
    for (int step = 0; step < 50; step++) {
      double a = lo + (hi - lo) / 3, b = hi - (hi - lo) / 3;
      if (cost(n, site, a) < cost(n, site, b)) hi = b;
      else lo = a;
    }
    report_double(lo);
  }
}
