// Spreads keys over shards with jump consistent hashing.
#include "../support.h"
enum { ROUNDS = 130000, SHARDS = 1000 };
static int shard(uint64_t key, int shards) {
  int64_t at = -1;
  for (int64_t next = 0; next < shards;) {
    at = next;
    key = key * 2862933555777941757 + 1;
    next = (at + 1) * (2147483648.0 / ((key >> 33) + 1));
  }
  return at;
}
int main(void) {
  static int load[SHARDS];
  for (int i = 0, n = opaque(SHARDS); i < ROUNDS; i++) load[shard(i, n)]++;
  report_bytes(load, sizeof load);
}
