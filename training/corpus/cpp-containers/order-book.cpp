// Matches purchases against offers kept in an ordered map.
#include "../support.h"
#include <map>
enum { ROUNDS = 130000 };
int main() {
  std::map<int, int> offers;
  uint64_t turnover = 0;
  for (int r = 0; r < ROUNDS; r++) {
    int price = next_random() % 2000, amount = 1 + r % 50;
    if (r % 3) { offers[price] += amount; continue; }
    for (auto it = offers.begin(); amount && it != offers.end() && it->first <= price;) {
      int traded = amount < it->second ? amount : it->second;
      turnover += traded * it->first;
      amount -= traded;
      if (!(it->second -= traded)) it = offers.erase(it);
    }
  }
  report(turnover);
}
