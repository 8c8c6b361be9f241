// Fills the table of edit distances between two strings.
#include "../support.h"

static int min(int a, int b) { return a < b ? a : b; }

static void edit_distance(int n, int m, const uint8_t *a, const uint8_t *b, int d[n + 1][m + 1]) {
  for (int i = 0; i <= n; i++)
    d[i][0] = i;
  for (int j = 0; j <= m; j++)
    d[0][j] = j;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      d[i + 1][j + 1] = min(d[i][j] + (a[i] != b[j]), min(d[i][j + 1], d[i + 1][j]) + 1);
}

int main(void) {
  int n = opaque(600), m = opaque(700);
  uint8_t *a = allocate(n * sizeof(uint8_t));
  uint8_t *b = allocate(m * sizeof(uint8_t));
  int (*d)[m + 1] = allocate((n + 1) * (m + 1) * sizeof(int));
  fill_bytes(a, n, 4);
  fill_bytes(b, m, 4);
  for (int pass = 0; pass < opaque(5); pass++) {
    edit_distance(n, m, a, b, d);
  }
  report_bytes(d, (n + 1) * (m + 1) * sizeof(int));
  return 0;
}
