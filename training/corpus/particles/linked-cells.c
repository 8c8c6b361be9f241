// Counts close neighbours through linked lists of particles in grid cells.
#include "../support.h"

enum { N = 5000, G = 32, ROUNDS = 10 };
static float at[N][2];
static int head[G + 2][G + 2], next[N], close[N];

static int cell(float v) { return (int)((v - 0.5f) * (G - 1)) + 1; }

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(at, 2 * N);
    __builtin_memset(head, -1, sizeof head);
    for (int i = 0; i < N; i++) {
      int row = cell(at[i][0]), col = cell(at[i][1]);
      for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++)
          for (int j = head[r][c]; j >= 0; j = next[j]) {
            float dx = at[i][0] - at[j][0], dy = at[i][1] - at[j][1];
            close[i] += dx * dx + dy * dy < 0.001f;
          }
      next[i] = head[row][col];
      head[row][col] = i;
    }
  }
  report_bytes(close, sizeof close);
}
