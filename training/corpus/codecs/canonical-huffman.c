// Decodes a canonical Huffman code bit by bit.
#include "../support.h"
enum { N = 20000, ROUNDS = 10 };
typedef struct { const uint8_t *data; size_t at; } Reader;
static int bit(Reader *r) { int b = r->data[r->at / 8] >> r->at % 8 & 1; r->at++; return b; }
static int decode(Reader *r, const int *count) {
  for (int length = 1, code = 0, first = 0, index = 0; length <= 8; length++) {
    code = code * 2 + bit(r);
    if (code - first < count[length]) return index + code - first;
    index += count[length];
    first = (first + count[length]) * 2;
  }
  return 63;
}
int main(void) {
  static const int count[9] = {0, 0, 1, 2, 3, 4, 6, 8, 8};
  static uint8_t data[N];
  int histogram[64] = {0};
  fill_bytes(data, N, 256);
  for (int round = 0; round < ROUNDS; round++)
    for (Reader r = {data, round}; r.at < 8 * (N - 2);) histogram[decode(&r, count)]++;
  report_bytes(histogram, sizeof histogram);
}
