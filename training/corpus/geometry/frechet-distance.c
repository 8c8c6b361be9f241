// The discrete Frechet distance between two curves.
#include "../support.h"

enum { N = 250, ROUNDS = 75 };
static double a[N][2], b[N][2], leash[N][N];

static double least(double p, double q) { return p < q ? p : q; }

int main(void) {
  double total = 0;
  for (int i = 1; i < N; i++) leash[0][i] = leash[i][0] = 100;
  for (int t = 0; t < ROUNDS; t++) {
    fill_doubles(a, 2 * N);
    fill_doubles(b, 2 * N);
    for (int i = 1; i < N; i++)
      for (int j = 1; j < N; j++) {
        double dx = a[i][0] - b[j][0], dy = a[i][1] - b[j][1], d = dx * dx + dy * dy;
        double before = least(leash[i - 1][j - 1], least(leash[i - 1][j], leash[i][j - 1]));
        leash[i][j] = d > before ? d : before;
      }
    total += leash[N - 1][N - 1];
  }
  report_double(total);
}
