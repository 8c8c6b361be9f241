// A 27-point smoother on a cube, with the weights in a table.
#include "../support.h"

enum { N = 42, ROUNDS = 20 };
static double u[N][N][N], next[N][N][N], weight[3][3][3];

int main(void) {
  fill_doubles(u, N * N * N);
  fill_doubles(weight, 27);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N - 2; i++)
      for (int j = 0; j < N - 2; j++)
        for (int k = 0; k < N - 2; k++)
          for (int a = 0; a < 3; a++)
            for (int b = 0; b < 3; b++)
              for (int c = 0; c < 3; c++)
                next[i + 1][j + 1][k + 1] += weight[a][b][c] * u[i + a][j + b][k + c];
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        for (int k = 1; k < N - 1; k++) u[i][j][k] = next[i][j][k] /= 29;
  }
  report_bytes(u, sizeof u);
}
