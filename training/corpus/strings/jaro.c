// Jaro similarity of all pairs of names.
#include "../support.h"
enum { N = 230, LENGTH = 14 };
static char name[N][LENGTH];
static double jaro(const char *a, const char *b) {
  char used[LENGTH] = {0}, common[LENGTH];
  int m = 0, swaps = 0;
  for (int i = 0; i < LENGTH; i++)
    for (int j = i > 6 ? i - 6 : 0; j < LENGTH && j <= i + 6; j++)
      if (!used[j] && a[i] == b[j]) { used[j] = 1; common[m++] = a[i]; break; }
  for (int j = 0, k = 0; j < LENGTH; j++)
    if (used[j]) swaps += b[j] != common[k++];
  return m ? (2.0 * m / LENGTH + (m - swaps / 2.0) / m) / 3 : 0;
}
int main(void) {
  fill_text((char *)name, sizeof name);
  double sum = 0;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < i; j++) sum += jaro(name[i], name[j]);
  report_double(sum);
}
