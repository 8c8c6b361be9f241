// Finds a window again by a rolling hash modulo a prime.
#include "../support.h"
enum { N = 40000, M = 6, PRIME = 1000003, ROUNDS = 40 };
static char text[N];
int main(void) {
  fill_text(text, N);
  uint64_t power = 1, sum = 0;
  for (int i = 0; i < M; i++) power = power * 256 % PRIME;
  for (int r = 0; r < ROUNDS; r++) {
    uint64_t wanted = 0, h = 0;
    for (int i = 0; i < M; i++) wanted = (wanted * 256 + text[r + i]) % PRIME;
    for (int i = 0; i < N; i++) {
      h = (h * 256 + text[i] + (i >= M ? (PRIME - power) * text[i - M] : 0)) % PRIME;
      if (h == wanted) sum += i;
    }
  }
  report(sum);
}
