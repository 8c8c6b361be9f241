// Packs a matrix into 8 by 8 tiles and unpacks it with each tile transposed.
#include "../support.h"

enum { T = 40, ROUNDS = 60 };
static double flat[T * 8][T * 8], tile[T][T][8][8];

int main(void) {
  fill_doubles(flat, T * T * 64);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < T * 8; i++)
      for (int j = 0; j < T * 8; j++) tile[i / 8][j / 8][i % 8][j % 8] = flat[i][j];
    for (int p = 0; p < T; p++)
      for (int q = 0; q < T; q++)
        for (int i = 0; i < 8; i++)
          for (int j = 0; j < 8; j++) flat[p * 8 + i][q * 8 + j] = tile[p][q][j][i] + 1;
  }
  report_bytes(flat, sizeof flat);
}
