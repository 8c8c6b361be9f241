// Integrates the Van der Pol oscillator with step control, through a function pointer.
#include "../support.h"

enum { ROUNDS = 100 };
typedef void Slope(const double *y, double *dy);

static void van_der_pol(const double *y, double *dy) {
  dy[0] = y[1];
  dy[1] = 3 * (1 - y[0] * y[0]) * y[1] - y[0];
}

void integrate(Slope *f, int n, double *y, double end) {
  double a[n], b[n], guess[n];
  for (double t = 0, h = 0.01; t < end;) {
    double error = 0;
    f(y, a);
    for (int i = 0; i < n; i++) guess[i] = y[i] + h * a[i];
    f(guess, b);
    for (int i = 0; i < n; i++) error += h * __builtin_fabs(a[i] - b[i]);
    if (error < 1e-4) {
      for (int i = 0; i < n; i++) y[i] += h / 2 * (a[i] + b[i]);
      t += h;
    }
    h *= error < 1e-4 ? 1.05 : 0.5;
  }
}

int main(void) {
  double y[2];
  fill_doubles(y, 2);
  for (int t = 0; t < ROUNDS; t++) integrate(van_der_pol, 2, y, 20);
  report_bytes(y, sizeof y);
}
