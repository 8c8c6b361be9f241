// The rank of bit matrices by Gaussian elimination on packed rows.
#include "../support.h"

enum { ROUNDS = 6 };

static int rank(int n, int words, uint64_t row[n][words]) {
  int found = 0;
  for (int i = 0; i < n; i++) {
    int w = 0;
    while (w < words && !row[i][w]) w++;
    if (w == words) continue;
    uint64_t pivot = row[i][w] & -row[i][w];
    found++;
    for (int r = i + 1; r < n; r++)
      if (row[r][w] & pivot)
        for (int k = w; k < words; k++) row[r][k] ^= row[i][k];
  }
  return found;
}

int main(void) {
  int n = opaque(640), words = n / 64;
  void *rows = allocate(8 * n * words);
  for (int t = 0; t < ROUNDS; t++) {
    fill_bytes(rows, 8 * n * words, 256);
    report(rank(n, words, rows));
  }
  report_bytes(rows, 8 * n * words);
}
