// A large Fibonacci number in base one billion.
#include "../support.h"

constexpr int ROUNDS = 10000;

struct Big {
  uint32_t limb[ROUNDS / 20 + 2];
  size_t size;
  Big &operator+=(const Big &other) {
    uint32_t carry = 0;
    for (size_t i = 0; i < other.size || carry; i++) {
      if (i == size) size++;
      limb[i] += other.limb[i] + carry;
      carry = limb[i] >= 1000000000;
      if (carry) limb[i] -= 1000000000;
    }
    return *this;
  }
};

int main() {
  static Big a{{1}, 1}, b{{1}, 1};
  for (int t = 0; t < ROUNDS; t++) b += a += b;
  report_bytes(b.limb, sizeof b.limb);
}
