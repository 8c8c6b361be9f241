// An array expression evaluated one operator at a time through temporaries.
#include "../support.h"

enum { N = 70000, ROUNDS = 50 };
static double x[N], y[N], sum[N], product[N], ratio[N];

int main(void) {
  fill_doubles(x, N);
  fill_doubles(y, N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++) sum[i] = x[i] + y[i];
    for (int i = 0; i < N; i++) product[i] = x[i] * y[i];
    for (int i = 0; i < N; i++) ratio[i] = product[i] / sum[i];
    for (int i = 0; i < N; i++) x[i] = 0.5 * x[i] + ratio[i];
  }
  report_bytes(x, sizeof x);
}
