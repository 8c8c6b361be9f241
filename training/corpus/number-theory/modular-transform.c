// A number-theoretic transform by decimation in frequency.
#include "../support.h"

enum { N = 4096, P = 998244353, ROUNDS = 100 };
static uint32_t a[N], root[N / 2];

int main(void) {
  uint64_t w = 1;
  for (uint64_t e = (P - 1) / N, base = 3; e; e /= 2, base = base * base % P)
    if (e & 1) w = w * base % P;
  root[0] = 1;
  for (int i = 1; i < N / 2; i++) root[i] = root[i - 1] * w % P;
  fill_ints(a, N, P);
  for (int t = 0; t < ROUNDS; t++)
    for (int half = N / 2, stride = 1; half; half /= 2, stride *= 2)
      for (int start = 0; start < N; start += 2 * half)
        for (int k = 0; k < half; k++) {
          uint32_t u = a[start + k], v = a[start + k + half];
          a[start + k] = (u + v) % P;
          a[start + k + half] = (uint64_t)(u + P - v) * root[k * stride] % P;
        }
  report_bytes(a, sizeof a);
}
