// Forces on a line of masses, opening a binary tree only where it is near.
#include "../support.h"

enum { N = 4096, ROUNDS = 4 };
static double mass[2 * N], centre[2 * N], force[N];

static double field(int node, double width, double x) {
  double d = centre[node] - x;
  if (node >= N || d * d > 9 * width * width) return mass[node] * d / (d * d + 1);
  return field(2 * node, width / 2, x) + field(2 * node + 1, width / 2, x);
}

int main(void) {
  for (int i = 0; i < N; i++) centre[N + i] = i;
  for (int t = 0; t < ROUNDS; t++) {
    fill_doubles(mass + N, N);
    for (int i = N - 1; i > 0; i--) {
      mass[i] = mass[2 * i] + mass[2 * i + 1];
      centre[i] = (mass[2 * i] * centre[2 * i] + mass[2 * i + 1] * centre[2 * i + 1]) / mass[i];
    }
    for (int i = 0; i < N; i++) force[i] += field(1, N, i);
  }
  report_bytes(force, sizeof force);
}
