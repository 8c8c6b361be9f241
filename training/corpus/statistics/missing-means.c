// Replaces missing values by the mean of their column.
#include "../support.h"

int main(void) {
  const int n = 700, m = 190;
  float (*x)[m] = allocate(n * m * sizeof(float));
  float (*y)[m] = allocate(n * m * sizeof(float));
  uint8_t (*seen)[m] = allocate(n * m * sizeof(uint8_t));
  fill_floats(x, n * m);
  fill_bytes(seen, n * m, 5);
  for (int run = 0; run < opaque(10); run++) {
    for (int j = 0; j < m; j++) {
      float s = 0;
      int count = 0;
      for (int i = 0; i < n; i++)
        if (seen[i][j]) {
          s += x[i][j];
          count++;
        }
      for (int i = 0; i < n; i++)
        y[i][j] = seen[i][j] ? x[i][j] : s / count;
    }
  }
  report_bytes(y, n * m * sizeof(float));
  return 0;
}
