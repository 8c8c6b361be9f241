// Undoes the Paeth prediction filter on rows of colour pixels.
#include "../support.h"

enum { ROUNDS = 20 };

static int paeth(int left, int up, int corner) {
  int a = __builtin_abs(up - corner), b = __builtin_abs(left - corner);
  int c = __builtin_abs(left + up - 2 * corner);
  return a <= b && a <= c ? left : b <= c ? up : corner;
}

int main(void) {
  int rows = opaque(150), pitch = opaque(750), depth = opaque(3);
  uint8_t *image = allocate(rows * pitch);
  fill_bytes(image, rows * pitch, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 1; y < rows; y++) {
      uint8_t *row = image + y * pitch, *above = row - pitch;
      for (int x = depth; x < pitch; x++) row[x] += paeth(row[x - depth], above[x], above[x - depth]);
    }
  report_bytes(image, rows * pitch);
}
