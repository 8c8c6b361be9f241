// The weighted error of every decision stump, as in a round of boosting.
#include "../support.h"

enum { N = 1000, F = 30, CUTS = 32, ROUNDS = 3 };
static uint8_t x[N][F], label[N];
static uint32_t weight[N], error[F][CUTS];

int main(void) {
  fill_bytes(x, sizeof x, CUTS);
  fill_bytes(label, N, 2);
  for (int t = 0; t < ROUNDS; t++) {
    fill_ints(weight, N, 1000);
    for (int f = 0; f < F; f++)
      for (int cut = 0; cut < CUTS; cut++)
        for (int i = 0; i < N; i++)
          if ((x[i][f] > cut) != label[i]) error[f][cut] += weight[i];
  }
  report_bytes(error, sizeof error);
}
