// Interprets a formula one whole column at a time.
#include "../support.h"
enum { ROWS = 500, OPS = 40, ROUNDS = 3000 };
typedef struct { uint8_t op, to, a, b; } Step;
static void run(Step s, float *columns, int n) {
  float *to = columns + (4 + s.to) * n, *a = columns + s.a * n, *b = columns + s.b * n;
  switch (s.op % 4) {
    case 0: for (int i = 0; i < n; i++) to[i] = (a[i] + b[i]) * 0.5f; break;
    case 1: for (int i = 0; i < n; i++) to[i] = a[i] < b[i] ? a[i] : b[i]; break;
    case 2: for (int i = 0; i < n; i++) to[i] = a[i] * b[i] * 0.2f + 0.6f; break;
    default: for (int i = 0; i < n; i++) to[i] = 0.5f + a[i] / (a[i] + b[i]);
  }
}
int main(void) {
  static float columns[12 * ROWS];
  Step formula[OPS];
  fill_floats(columns, 12 * ROWS);
  fill_bytes(formula, sizeof formula, 8);
  for (int r = 0, n = opaque(ROWS); r < ROUNDS; r++)
    for (int k = 0; k < OPS; k++) run(formula[k], columns, n);
  report_bytes(columns, sizeof columns);
}
