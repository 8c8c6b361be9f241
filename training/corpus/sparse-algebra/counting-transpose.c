// Transposes a compressed-row matrix back and forth by counting.
#include "../support.h"

enum { N = 3000, COUNT = 8 * N, ROUNDS = 30 };
typedef struct { int start[N + 2], col[COUNT]; float value[COUNT]; } Matrix;
static Matrix a, b;

static void transpose(Matrix *to, const Matrix *from) {
  for (int i = 0; i < N + 2; i++) to->start[i] = 0;
  for (int k = 0; k < COUNT; k++) to->start[from->col[k] + 2]++;
  for (int i = 2; i < N + 2; i++) to->start[i] += to->start[i - 1];
  for (int i = 0; i < N; i++)
    for (int k = from->start[i]; k < from->start[i + 1]; k++) {
      int at = to->start[from->col[k] + 1]++;
      to->col[at] = i;
      to->value[at] = from->value[k];
    }
}

int main(void) {
  for (int i = 0; i <= N; i++) a.start[i] = 8 * i;
  fill_ints(a.col, COUNT, N);
  fill_floats(a.value, COUNT);
  for (int t = 0; t < ROUNDS; t++) transpose(&b, &a), transpose(&a, &b);
  report_bytes(&a, sizeof a);
}
