// Sorts each column of a matrix by odd-even transposition.
#include "../support.h"
enum { ROWS = 96, N = 1900 };
static float a[ROWS][N];
int main(void) {
  fill_floats(a, ROWS * N);
  for (int c = 0; c < N; c++)
    for (int phase = 0; phase < ROWS; phase++)
      for (int r = phase & 1; r + 1 < ROWS; r += 2) {
        float x = a[r][c], y = a[r + 1][c];
        a[r][c] = x < y ? x : y;
        a[r + 1][c] = x < y ? y : x;
      }
  report_bytes(a, sizeof a);
}
