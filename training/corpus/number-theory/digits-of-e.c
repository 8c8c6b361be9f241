// Digits of e from a mixed-radix spigot.
#include "../support.h"

enum { TERMS = 2000, ROUNDS = 700 };
static int rest[TERMS], digits[ROUNDS];

int main(void) {
  for (int i = 2; i < TERMS; i++) rest[i] = 1;
  for (int t = 0; t < ROUNDS; t++) {
    int carry = 0;
    for (int i = TERMS - 1; i >= 2; i--) {
      int value = rest[i] * 1000 + carry;
      rest[i] = value % i;
      carry = value / i;
    }
    digits[t] = carry;
  }
  report_bytes(digits, sizeof digits);
}
