// Multiplies interleaved complex rows by a phase vector and accumulates their power.
#include "../support.h"

enum { ROUNDS = 200 };

void mix(int rows, int n, float *z, const float *phase, float *power) {
  for (int r = 0; r < rows; r++) {
    float *row = z + 2 * r * n;
    for (int i = 0; i < n; i++) {
      float re = row[2 * i], im = row[2 * i + 1];
      row[2 * i] = 0.4f * (re * phase[2 * i] - im * phase[2 * i + 1]) + 1;
      row[2 * i + 1] = 0.4f * (re * phase[2 * i + 1] + im * phase[2 * i]);
    }
    for (int i = 0; i < n; i++) power[i] += row[2 * i] * row[2 * i] + row[2 * i + 1] * row[2 * i + 1];
  }
}

int main(void) {
  int rows = opaque(64), n = opaque(700);
  float *z = allocate(8 * rows * n), *phase = allocate(8 * n), *power = allocate(4 * n);
  fill_floats(z, 2 * rows * n);
  fill_floats(phase, 2 * n);
  for (int t = 0; t < ROUNDS; t++) mix(rows, n, z, phase, power);
  report_bytes(power, 4 * n);
}
