// Places each value by counting those that precede it.
#include "../support.h"
enum { N = 3001, ROUNDS = 4 };
void sort(const int *in, int *out, int n) {
  for (int i = 0; i < n; i++) {
    int rank = 0;
    for (int j = 0; j < n; j++) rank += in[j] < in[i] || (in[j] == in[i] && j < i);
    out[rank] = in[i];
  }
}
int main(void) {
  static int in[N], out[N];
  for (int r = 0; r < ROUNDS; r++) {
    fill_ints(in, N, 5000);
    sort(in, out, opaque(N));
    report_bytes(out, sizeof out);
  }
}
