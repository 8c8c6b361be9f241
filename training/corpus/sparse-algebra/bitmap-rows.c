// A matrix stored as occupancy bitmaps and packed values, times a vector.
#include "../support.h"

enum { N = 512, ROUNDS = 150 };
static uint64_t present[N][N / 64];
static float value[N * N / 4], x[N], y[N];

int main(void) {
  for (int i = 0; i < N; i++)
    for (int k = 0; k < 60; k++) {
      int j = next_random() % N;
      present[i][j / 64] |= 1ull << j % 64;
    }
  fill_floats(value, N * 60);
  fill_floats(x, N);
  for (int t = 0; t < ROUNDS; t++) {
    const float *next = value;
    for (int i = 0; i < N; i++)
      for (int w = 0; w < N / 64; w++)
        for (uint64_t bits = present[i][w]; bits; bits &= bits - 1)
          y[i] += *next++ * x[64 * w + __builtin_ctzll(bits)];
  }
  report_bytes(y, sizeof y);
}
