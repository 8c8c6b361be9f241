// Tarjan's strongly connected components.
#include "../support.h"
enum { N = 5000, DEGREE = 3, ROUNDS = 60 };
static int edge[N][DEGREE], order[N], component[N], stack[N], top, ticks;
static int visit(int v) {
  int low = order[v] = ++ticks;
  stack[top++] = v;
  for (int k = 0; k < DEGREE; k++) {
    int w = edge[v][k], reach = !order[w] ? visit(w) : component[w] ? low : order[w];
    if (reach < low) low = reach;
  }
  if (low == order[v])
    do component[stack[--top]] = v + 1; while (stack[top] != v);
  return low;
}
int main(void) {
  fill_ints(edge, N * DEGREE, N);
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    for (int v = 0; v < N; v++) order[v] = component[v] = 0;
    for (int v = 0; v < N; v++)
      if (!order[(v + r) % N]) visit((v + r) % N);
    for (int v = 0; v < N; v++) sum += component[v];
  }
  report(sum);
}
