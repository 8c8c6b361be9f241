// Run-length encodes an image and expands it again.
#include "../support.h"
enum { N = 60000, ROUNDS = 60 };
static uint8_t image[N], packed[2 * N], copy[N];
int main(void) {
  for (int i = 1; i < N; i++) image[i] = next_random() % 9 ? image[i - 1] : next_random();
  for (int r = 0; r < ROUNDS; r++) {
    int size = 0;
    for (int i = r, run; i < N; i += run) {
      for (run = 1; run < 255 && i + run < N && image[i + run] == image[i];) run++;
      packed[size++] = run;
      packed[size++] = image[i];
    }
    for (int p = 0, at = 0; p < size; p += 2)
      for (int k = 0; k < packed[p]; k++) copy[at++] ^= packed[p + 1];
  }
  report_bytes(copy, N);
}
