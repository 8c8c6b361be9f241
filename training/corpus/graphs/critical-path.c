// The longest path of a task graph in Kahn's topological order.
#include "../support.h"
enum { N = 6000, ROUNDS = 70 };
typedef struct Edge { int to; struct Edge *next; } Edge;
static Edge pool[4 * N], *out[N];
static int waiting[N], finish[N], ready[N];
int main(void) {
  for (int e = 0; e < 4 * N; e++) {
    int v = next_random() % (N - 200);
    pool[e] = (Edge){v + 1 + next_random() % 200, out[v]};
    out[v] = pool + e;
  }
  for (int r = 0; r < ROUNDS; r++) {
    int top = 0;
    for (int e = 0; e < 4 * N; e++) waiting[pool[e].to]++;
    for (int v = 0; v < N; v++)
      if (!waiting[v]) ready[top++] = v;
    while (top) {
      int v = ready[--top], end = finish[v] + (v + r) % 9;
      for (Edge *e = out[v]; e; e = e->next) {
        if (end > finish[e->to]) finish[e->to] = end;
        if (!--waiting[e->to]) ready[top++] = e->to;
      }
    }
  }
  report_bytes(finish, sizeof finish);
}
