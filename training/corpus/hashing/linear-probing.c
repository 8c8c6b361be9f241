// Toggles keys in an open table with backward-shift deletion.
#include "../support.h"
enum { SIZE = 1 << 14, ROUNDS = 400000 };
static uint32_t slot[SIZE];
static unsigned home(uint32_t key) { return key * key * 2654435761u >> 18; }
static void toggle(uint32_t key) {
  unsigned i = home(key);
  while (slot[i] && slot[i] != key) i = (i + 1) % SIZE;
  if (!slot[i]) { slot[i] = key; return; }
  for (unsigned j = (i + 1) % SIZE; slot[j]; j = (j + 1) % SIZE)
    if ((j - home(slot[j])) % SIZE >= (j - i) % SIZE) { slot[i] = slot[j]; i = j; }
  slot[i] = 0;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) toggle(1 + next_random() % 16000);
  report_bytes(slot, sizeof slot);
}
