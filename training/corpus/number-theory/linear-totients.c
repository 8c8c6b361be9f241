// Euler's totient of every number by the linear sieve.
#include "../support.h"

enum { N = 100000, ROUNDS = 20 };
static int phi[N], prime[N / 4];

int main(void) {
  uint64_t sum = 0;
  for (int t = 0; t < ROUNDS; t++) {
    int n = opaque(N - t), count = 0;
    for (int i = 0; i < n; i++) phi[i] = 0;
    for (int i = 2; i < n; i++) {
      if (!phi[i]) phi[i] = i - 1, prime[count++] = i;
      for (int k = 0; k < count && (long)i * prime[k] < n; k++) {
        int divides = i % prime[k] == 0;
        phi[i * prime[k]] = phi[i] * (prime[k] - !divides);
        if (divides) break;
      }
      sum += phi[i];
    }
  }
  report(sum);
}
