// Finds the longest palindromic subsequence of every substring.
#include "../support.h"

enum { N = 800 };
static uint8_t text[N];
static int16_t len[N][N];

static int max(int a, int b) { return a > b ? a : b; }

void palindrome_subsequence(void) {
  for (int i = N - 1; i >= 0; i--) {
    len[i][i] = 1;
    for (int j = i + 1; j < N; j++)
      len[i][j] = text[i] == text[j] ? len[i + 1][j - 1] + 2 : max(len[i + 1][j], len[i][j - 1]);
  }
}

int main(void) {
  fill_bytes(text, N, 6);
  for (int round = 0; round < opaque(11); round++) {
    palindrome_subsequence();
  }
  report_bytes(len, sizeof len);
  return 0;
}
