// The cost of many reorder policies against one history of demand.
#include "../support.h"

enum { DAYS = 365, POLICIES = 200, ROUNDS = 18 };
static struct { int stock, ordered, due, cost; } shop[POLICIES];
static int demand[DAYS];

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    fill_ints(demand, DAYS, 20);
    for (int d = 0; d < DAYS; d++)
      for (int p = 0; p < POLICIES; p++) {
        if (shop[p].due && !--shop[p].due) shop[p].stock += shop[p].ordered;
        shop[p].stock -= demand[d];
        if (shop[p].stock < 0) shop[p].cost -= 9 * shop[p].stock, shop[p].stock = 0;
        shop[p].cost += shop[p].stock;
        if (!shop[p].due && shop[p].stock < 10 + p % 20 * 3) shop[p].due = 3, shop[p].ordered = 30 + p / 2;
      }
  }
  report_bytes(shop, sizeof shop);
}
