// Damped masses joined by a list of springs.
#include "../support.h"

enum { N = 2000, SPRINGS = 7000, ROUNDS = 300 };
static double at[N][3], speed[N][3];
static struct { int a, b; } spring[SPRINGS];

static void pull(int a, int b) {
  for (int k = 0; k < 3; k++) {
    double f = 0.01 * (at[b][k] - at[a][k]);
    speed[a][k] += f;
    speed[b][k] -= f;
  }
}

int main(void) {
  fill_doubles(at, 3 * N);
  fill_ints(spring, 2 * SPRINGS, N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int s = 0; s < SPRINGS; s++) pull(spring[s].a, spring[s].b);
    for (int i = 0; i < N; i++)
      for (int k = 0; k < 3; k++) at[i][k] += speed[i][k] *= 0.999;
  }
  report_bytes(at, sizeof at);
}
