// Bucket sort that keeps each bucket as an ordered linked list.
#include "../support.h"
enum { N = 150000, BUCKETS = N / 12 };
static double value[N], out[N];
static int head[BUCKETS + 1], next[N + 1];
int main(void) {
  fill_doubles(value, N);
  for (int i = 0; i < N; i++) {
    int *link = &head[(int)((value[i] - 0.5) * BUCKETS)];
    while (*link && value[*link - 1] < value[i]) link = &next[*link];
    next[i + 1] = *link;
    *link = i + 1;
  }
  for (int b = 0, k = 0; b <= BUCKETS; b++)
    for (int p = head[b]; p; p = next[p]) out[k++] = value[p - 1];
  report_bytes(out, sizeof out);
}
