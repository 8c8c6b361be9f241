// Labels each cell of a grid with its nearest site.
#include "../support.h"

enum { N = 150, SITES = 48, ROUNDS = 5 };
static int site[SITES][2], far[N][N], owner[N][N];

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    fill_ints(site, 2 * SITES, N);
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) far[y][x] = 2 * N * N;
    for (int s = 0; s < SITES; s++)
      for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++) {
          int d = (x - site[s][0]) * (x - site[s][0]) + (y - site[s][1]) * (y - site[s][1]);
          if (d < far[y][x]) far[y][x] = d, owner[y][x] += s;
        }
  }
  report_bytes(owner, sizeof owner);
}
