// Assembles triangles' contributions into a matrix kept as a hash table.
#include "../support.h"

constexpr int CELLS = 3000, ROUNDS = 80;

class Matrix {
  static constexpr uint32_t SLOTS = 1 << 16;
  uint32_t keys[SLOTS];
  float values[SLOTS];

public:
  float &operator()(uint32_t row, uint32_t col) {
    uint32_t key = (row << 16 | col) + 1, at = key * 2654435761u >> 16;
    while (keys[at] && keys[at] != key) at = (at + 1) % SLOTS;
    keys[at] = key;
    return values[at];
  }
};
static Matrix matrix;
static int corners[CELLS][3];

int main() {
  fill_ints(corners, 3 * CELLS, 2000);
  for (int t = 0; t < ROUNDS; t++)
    for (auto &cell : corners)
      for (int a : cell)
        for (int b : cell) matrix(a, b) += a == b ? 1 : -0.5f;
  report_bytes(&matrix, sizeof matrix);
}
