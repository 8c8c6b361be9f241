// Softened gravity between all pairs in an array of bodies.
#include "../support.h"

double sqrt(double);
enum { N = 400, ROUNDS = 5 };
static struct { double at[3], speed[3], mass; } body[N];

int main(void) {
  fill_doubles(body, 7 * N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) {
        double d[3], r2 = 0.01;
        for (int k = 0; k < 3; k++) d[k] = body[j].at[k] - body[i].at[k], r2 += d[k] * d[k];
        for (int k = 0; k < 3; k++) body[i].speed[k] += 1e-4 * body[j].mass / (r2 * sqrt(r2)) * d[k];
      }
    for (int i = 0; i < N; i++)
      for (int k = 0; k < 3; k++) body[i].at[k] += 0.01 * body[i].speed[k];
  }
  report_bytes(body, sizeof body);
}
