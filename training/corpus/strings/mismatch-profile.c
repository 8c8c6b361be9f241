// Counts the mismatches of a read at each offset of a genome.
#include "../support.h"
enum { N = 20000, READ = 75, ROUNDS = 40 };
void profile(const char *genome, int n, const char *read, int m, int *histogram) {
  for (int at = 0; at + m <= n; at++) {
    int wrong = 0;
    for (int k = 0; k < m; k++) wrong += genome[at + k] != read[k];
    histogram[wrong]++;
  }
}
int main(void) {
  static char genome[N];
  static int histogram[READ + 1];
  fill_bytes(genome, N, 4);
  for (int r = 0; r < ROUNDS; r++) profile(genome, N, genome + r * 13, opaque(READ), histogram);
  report_bytes(histogram, sizeof histogram);
}
