// Follows neutrons through a layered wall until they leave or are absorbed.
#include "../support.h"

enum { LAYERS = 32, ROUNDS = 60000 };
static uint64_t state = 1;

static double uniform(void) {
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 11) * 0x1p-53;
}

int main(void) {
  double reach[LAYERS], dose[LAYERS] = {0};
  fill_doubles(reach, LAYERS);
  for (int n = 0; n < ROUNDS; n++)
    for (double x = 4, direction = 1, weight = 1; x >= 0 && x < LAYERS;) {
      int layer = x;
      dose[layer] += 0.1 * weight;
      weight *= 0.9;
      if (weight < 0.2) {
        if (uniform() < 0.5) break;
        weight *= 2;
      }
      x += 3 * direction * reach[layer] * uniform();
      direction = 2 * uniform() - 1;
    }
  report_bytes(dose, sizeof dose);
}
