// Relaxes the two colours of a chequered grid in turn.
#include "../support.h"

void red_black(int n, float *u) {
  for (int t = 0; t < 5; t++)
    for (int c = 0; c < 2; c++)
      for (int i = 1; i < n - 1; i++)
        for (int j = 1 + (i + c) % 2; j < n - 1; j += 2)
          u[i * n + j] = 0.25f * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] +
              u[i * n + j + 1]);
}

int main(void) {
  const int n = 401;
  float *u = allocate(n * n * sizeof(float));
  fill_floats(u, n * n);
  for (int run = 0; run < opaque(18); run++) {
    red_black(n, u);
  }
  report_bytes(u, n * n * sizeof(float));
  return 0;
}
