// Labels the connected regions of an image with an explicit stack.
#include "../support.h"

enum { N = 200, ROUNDS = 15 };
static uint8_t shade[N * N];
static int label[N * N], stack[N * N];

static void flood(int seed, int mark) {
  static const int step[4] = {1, -1, N, -N};
  int top = 0;
  label[stack[top++] = seed] = mark;
  while (top) {
    int p = stack[--top];
    for (int d = 0; d < 4; d++) {
      int q = p + step[d];
      if (q >= 0 && q < N * N && label[q] < mark && shade[q] == shade[p]) label[stack[top++] = q] = mark;
    }
  }
}

int main(void) {
  uint64_t regions = 0;
  fill_bytes(shade, N * N, 2);
  for (int t = 1; t <= ROUNDS; t++)
    for (int p = 0; p < N * N; p++)
      if (label[p] < t) flood(p, t), regions += p;
  report(regions);
}
