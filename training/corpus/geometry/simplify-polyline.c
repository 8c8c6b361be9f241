// Douglas-Peucker simplification of a wandering line.
#include "../support.h"

enum { N = 10000, ROUNDS = 40 };
static double x[N], y[N];
static int kept[N];

static void simplify(int a, int b, double limit) {
  double dx = x[b] - x[a], dy = y[b] - y[a], worst = 0;
  int at = a;
  for (int i = a + 1; i < b; i++) {
    double off = __builtin_fabs(dx * (y[i] - y[a]) - dy * (x[i] - x[a]));
    if (off > worst) worst = off, at = i;
  }
  if (worst * worst <= limit * (dx * dx + dy * dy)) return;
  kept[at]++;
  simplify(a, at, limit);
  simplify(at, b, limit);
}

int main(void) {
  fill_doubles(x, N);
  fill_doubles(y, N);
  for (int i = 1; i < N; i++) x[i] += x[i - 1], y[i] += y[i - 1] - 1;
  for (int t = 0; t < ROUNDS; t++) simplify(0, N - 1, 0.2 + 0.1 * (t % 16));
  report_bytes(kept, sizeof kept);
}
