// The move-to-front transform.
#include "../support.h"
enum { N = 20000, ROUNDS = 25 };
int main(void) {
  static uint8_t data[N];
  uint8_t order[64];
  fill_bytes(data, N, 64);
  for (int i = 0; i < 64; i++) order[i] = i;
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0; i < N; i++) {
      uint8_t held = order[0], rank = 0;
      while (held != data[i]) { uint8_t t = order[++rank]; order[rank] = held; held = t; }
      order[0] = held;
      data[i] = rank;
    }
  report_bytes(data, N);
}
