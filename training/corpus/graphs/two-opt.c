// Shortens a tour by reversing segments.
#include "../support.h"
enum { N = 300, ROUNDS = 12 };
static int cost[N][N], tour[N];
int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < i; j++) cost[i][j] = cost[j][i] = next_random() % 1000;
  for (int r = 0; r < ROUNDS; r++) {
    for (int i = 0; i < N; i++) tour[i] = (i * 7 + r * 11) % N;
    for (int better = 1; better--;)
      for (int i = 1; i < N; i++)
        for (int j = i + 1; j < N; j++) {
          int a = tour[i - 1], b = tour[i], c = tour[j], d = tour[(j + 1) % N];
          if (cost[a][c] + cost[b][d] >= cost[a][b] + cost[c][d]) continue;
          for (int p = i, q = j; p < q; p++, q--) { int t = tour[p]; tour[p] = tour[q]; tour[q] = t; }
          better = 1;
        }
    report_bytes(tour, sizeof tour);
  }
}
