// Projects a guess onto the hyperplane of each sparse equation in turn.
#include "../support.h"

enum { ROWS = 2000, N = 1500, PER = 14, ROUNDS = 150 };
static struct { int col[PER]; float value[PER], target; } equation[ROWS];
static float x[N];

int main(void) {
  for (int i = 0; i < ROWS; i++) {
    fill_ints(equation[i].col, PER, N);
    fill_floats(equation[i].value, PER);
    equation[i].target = i % 9;
  }
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < ROWS; i++) {
      const int *col = equation[i].col;
      const float *value = equation[i].value;
      float miss = equation[i].target, norm = 0;
      for (int k = 0; k < PER; k++) miss -= value[k] * x[col[k]], norm += value[k] * value[k];
      for (int k = 0; k < PER; k++) x[col[k]] += 0.5f * miss / norm * value[k];
    }
  report_bytes(x, sizeof x);
}
