// Counts the entries below a key in a matrix sorted along both axes.
#include "../support.h"
enum { N = 300, ROUNDS = 6000 };
static int m[N][N];
int main(void) {
  for (int i = 1; i < N; i++)
    for (int j = 1; j < N; j++)
      m[i][j] = (m[i - 1][j] > m[i][j - 1] ? m[i - 1][j] : m[i][j - 1]) + next_random() % 9;
  uint64_t below = 0;
  for (int q = 0; q < ROUNDS; q++) {
    int key = next_random() % m[N - 1][N - 1];
    for (int i = 0, j = N - 1; i < N && j >= 0;)
      if (m[i][j] < key) { below += j + 1; i++; }
      else j--;
  }
  report(below);
}
