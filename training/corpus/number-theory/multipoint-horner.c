// Evaluates a polynomial modulo a prime at many points.
#include "../support.h"

enum { DEGREE = 200, POINTS = 512, P = 65521, ROUNDS = 20 };
static uint32_t coefficient[DEGREE], x[POINTS], y[POINTS];

int main(void) {
  fill_ints(x, POINTS, P);
  for (int t = 0; t < ROUNDS; t++) {
    fill_ints(coefficient, DEGREE, P);
    for (int i = 0; i < POINTS; i++)
      for (int k = DEGREE - 1; k >= 0; k--) y[i] = (y[i] * x[i] + coefficient[k]) % P;
  }
  report_bytes(y, sizeof y);
}
