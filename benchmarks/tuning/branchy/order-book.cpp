// Matches buy and sell orders by price and time, with cancellations.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <list>
#include <map>
#include <unordered_map>

constexpr int ORDERS = 500000;

static uint64_t seed = 109, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return static_cast<int>((seed >> 33) % static_cast<unsigned>(limit));
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

class Book {
public:
  void submit(int id, bool buying, int price, int quantity) {
    Side &opposite = sides[!buying];
    int rank = buying ? -price : price;
    while (quantity > 0 && !opposite.empty() && opposite.begin()->first <= -rank) {
      Order &resting = opposite.begin()->second.front();
      int traded = std::min(quantity, resting.quantity);
      record(resting.id);
      record(traded);
      quantity -= traded;
      resting.quantity -= traded;
      if (resting.quantity == 0)
        cancel(resting.id);
    }
    if (quantity > 0) {
      auto level = sides[buying].try_emplace(rank).first;
      places.emplace(id, Place{buying, level, level->second.insert(level->second.end(), {id, quantity})});
    }
  }

  void cancel(int id) {
    auto found = places.find(id);
    if (found == places.end())
      return;
    auto [buying, level, order] = found->second;
    level->second.erase(order);
    if (level->second.empty())
      sides[buying].erase(level);
    places.erase(found);
  }

  void record_resting() const {
    for (const Side &side : sides)
      for (const auto &[rank, orders] : side)
        for (const Order &order : orders) {
          record(rank);
          record(order.quantity);
        }
  }

private:
  struct Order {
    int id, quantity;
  };
  // Bids are keyed by their negated price, so each side begins with its best offer.
  using Side = std::map<int, std::list<Order>>;
  struct Place {
    bool buying;
    Side::iterator level;
    std::list<Order>::iterator order;
  };

  Side sides[2];
  std::unordered_map<int, Place> places;
};

int main() {
  Book book;
  int market = 100000;
  for (int id = 0; id < ORDERS; id++) {
    market += random_below(3) - 1;
    bool buying = random_below(2);
    int caution = random_below(200) - 30;
    book.submit(id, buying, buying ? market - caution : market + caution, 1 + random_below(100));
    book.cancel(id - random_below(5000));
  }
  book.record_resting();
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
