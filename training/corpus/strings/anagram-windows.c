// Counts the windows whose letter counts are close to a pattern's.
#include "../support.h"
enum { N = 30000, WIDTH = 20, ROUNDS = 25 };
static unsigned char text[N];
static int distance(const int *a, const int *b) {
  int d = 0;
  for (int c = 0; c < 26; c++) d += a[c] > b[c] ? a[c] - b[c] : b[c] - a[c];
  return d;
}
int main(void) {
  fill_bytes(text, N, 26);
  for (int r = 0; r < ROUNDS; r++) {
    int wanted[26] = {0}, seen[26] = {0}, close = 0;
    for (int i = 0; i < WIDTH; i++) wanted[text[r * WIDTH + i]]++;
    for (int i = 0; i < N; i++) {
      seen[text[i]]++;
      if (i >= WIDTH) seen[text[i - WIDTH]]--;
      close += distance(wanted, seen) < 16;
    }
    report(close);
  }
}
