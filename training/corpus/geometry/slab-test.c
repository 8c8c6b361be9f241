// Counts the axis-aligned boxes that each ray passes through.
#include "../support.h"

enum { N = 1024, ROUNDS = 16000 };
static float low[3][N], size[3][N];

int main(void) {
  uint64_t digest = 0;
  fill_floats(low, 3 * N);
  fill_floats(size, 3 * N);
  for (int t = 0; t < ROUNDS; t++) {
    float inverse[3];
    int hits = 0;
    fill_floats(inverse, 3);
    for (int i = 0; i < N; i++) {
      float enter = 0, leave = 100;
      for (int k = 0; k < 3; k++) {
        float a = low[k][i] * inverse[k], b = (low[k][i] + size[k][i]) * inverse[k];
        if (a > enter) enter = a;
        if (b < leave) leave = b;
      }
      hits += enter <= leave;
    }
    digest = digest * 31 + hits;
  }
  report(digest);
}
