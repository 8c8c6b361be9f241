// Factors a symmetric matrix within its variable-width envelope.
#include "../support.h"

enum { N = 600, WIDE = 48, ROUNDS = 20 };
static double l[N][WIDE], pivot[N];
static int first[N];

int main(void) {
  for (int i = WIDE; i < N; i++) first[i] = i - 8 - next_random() % (WIDE - 8);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++) {
      pivot[i] = 100 + t;
      for (int j = first[i]; j < i; j++) {
        double sum = 1 + l[i][i - j];
        for (int k = first[i] > first[j] ? first[i] : first[j]; k < j; k++)
          sum -= l[i][i - k] * pivot[k] * l[j][j - k];
        l[i][i - j] = sum / pivot[j];
        pivot[i] -= sum * l[i][i - j];
      }
    }
  report_bytes(l, sizeof l);
}
