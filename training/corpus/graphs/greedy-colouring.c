// Iterated greedy colouring of a sparse graph.
#include "../support.h"
enum { N = 4000, DEGREE = 20, ROUNDS = 110 };
void recolour(const int *restrict neighbour, int n, int degree, unsigned char *restrict colour) {
  for (int v = 0; v < n; v++) {
    char taken[DEGREE + 1] = {0};
    for (int k = 0; k < degree; k++) taken[colour[neighbour[v * degree + k]]] = 1;
    int c = 0;
    while (taken[c]) c++;
    colour[v] = c;
  }
}
int main(void) {
  static int neighbour[N * DEGREE];
  static unsigned char colour[N];
  fill_ints(neighbour, N * DEGREE, N);
  for (int r = 0; r < ROUNDS; r++) recolour(neighbour, N, opaque(DEGREE), colour);
  report_bytes(colour, N);
}
