// Passes values through a chain of type-erased closures.
#include "../support.h"
#include <functional>
#include <vector>
enum { STAGES = 12, ROUNDS = 350000 };
using Stage = std::function<uint32_t(uint32_t)>;
static Stage make(int kind, uint32_t k) {
  if (kind == 0) return [k](uint32_t v) { return v * (k | 1); };
  if (kind == 1) return [k](uint32_t v) { return v ^ v >> (1 + k % 16); };
  if (kind == 2) return [sum = k](uint32_t v) mutable { return sum += v; };
  return [inner = make(k % 3, k / 3)](uint32_t v) { return inner(inner(v) + 1); };
}
int main() {
  std::vector<Stage> chain;
  for (int i = 0; i < STAGES; i++) chain.push_back(make(i % 4, next_random()));
  uint64_t total = 0;
  for (uint32_t r = 0; r < ROUNDS; r++) {
    uint32_t v = r;
    for (const Stage &stage : chain) v = stage(v);
    total += v;
  }
  report(total);
}
