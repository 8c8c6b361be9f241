// CRC-32 with one table for each of eight bytes.
#include "../support.h"
enum { N = 4096, ROUNDS = 450 };
static uint32_t table[8][256];
static uint64_t data[N];
int main(void) {
  for (uint32_t i = 0; i < 256; i++)
    for (uint32_t k = 0, c = i; k < 64; k++) table[k / 8][i] = c = c >> 1 ^ (c & 1 ? 0xedb88320 : 0);
  fill_bytes(data, sizeof data, 256);
  uint32_t crc = ~0u;
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0; i < N; i++) {
      uint64_t word = data[i] ^ crc;
      crc = 0;
      for (int k = 0; k < 8; k++) crc ^= table[7 - k][word >> 8 * k & 255];
    }
  report(crc);
}
