// CRC-16 one bit at a time.
#include "../support.h"
enum { N = 10000, ROUNDS = 130 };
static uint16_t update(uint16_t crc, uint8_t byte) {
  crc ^= byte << 8;
  for (int bit = 0; bit < 8; bit++) crc = crc & 0x8000 ? crc << 1 ^ 0x1021 : crc << 1;
  return crc;
}
int main(void) {
  static uint8_t data[N];
  fill_bytes(data, N, 256);
  uint16_t crc = 0xffff;
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0; i < N; i++) crc = update(crc, data[i]);
  report(crc);
}
