// Euler steps of an epidemic in towns linked by a contact matrix.
#include "../support.h"

enum { ROUNDS = 600 };

static void day(int n, double contact[n][n], double *healthy, double *ill, double *pressure) {
  for (int i = 0; i < n; i++) {
    pressure[i] = 0;
    for (int j = 0; j < n; j++) pressure[i] += contact[j][i] * ill[j];
  }
  for (int i = 0; i < n; i++) {
    double caught = 0.1 / n * pressure[i] * healthy[i];
    healthy[i] += 0.01 * (1 - healthy[i]) - caught;
    ill[i] += caught - 0.05 * ill[i];
  }
}

int main(void) {
  int n = opaque(128);
  double (*contact)[n] = allocate(8 * n * n), *state = allocate(24 * n);
  fill_doubles(contact, n * n);
  fill_doubles(state, 2 * n);
  for (int t = 0; t < ROUNDS; t++) day(n, contact, state, state + n, state + 2 * n);
  report_bytes(state, 24 * n);
}
