// Finds the longest subsequence common to three strings.
#include "../support.h"

enum { N = 70 };
static uint8_t a[N], b[N], c[N];
static int16_t len[N][N][N];

static int max(int a, int b) { return a > b ? a : b; }

static void common_subsequence_three(void) {
  for (int i = 1; i < N; i++)
    for (int j = 1; j < N; j++)
      for (int k = 1; k < N; k++)
        if (a[i] == b[j] && b[j] == c[k]) len[i][j][k] = len[i - 1][j - 1][k - 1] + 1;
  else
    len[i][j][k] = max(len[i - 1][j][k], max(len[i][j - 1][k], len[i][j][k - 1]));
}

int main(void) {
  fill_bytes(a, N, 4);
  fill_bytes(b, N, 4);
  fill_bytes(c, N, 4);
  for (int pass = 0; pass < opaque(12); pass++) {
    common_subsequence_three();
  }
  report_bytes(len, sizeof len);
  return 0;
}
