// Squares a matrix modulo a prime, as for a far term of a recurrence.
#include "../support.h"

enum { N = 60, P = 1000000007, ROUNDS = 20 };
typedef struct { uint32_t at[N][N]; } Matrix;

static Matrix square(const Matrix *m) {
  Matrix out;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      uint64_t sum = 0;
      for (int k = 0; k < N; k++) sum += (uint64_t)m->at[i][k] * m->at[k][j] % P;
      out.at[i][j] = sum % P;
    }
  return out;
}

int main(void) {
  Matrix m;
  fill_ints(&m, N * N, P);
  for (int t = 0; t < ROUNDS; t++) m = square(&m);
  report_bytes(&m, sizeof m);
}
