// Branch and bound for the knapsack with a fractional bound.
#include "../support.h"
enum { ITEMS = 26, ROUNDS = 21 };
static double weight[ITEMS], value[ITEMS], best;
static double bound(int i, double room) {
  double sum = 0;
  for (; i < ITEMS && weight[i] <= room; i++) { room -= weight[i]; sum += value[i]; }
  return i < ITEMS ? sum + value[i] * room / weight[i] : sum;
}
static void search(int i, double room, double gain) {
  if (gain > best) best = gain;
  if (i == ITEMS || gain + bound(i, room) <= best) return;
  if (weight[i] <= room) search(i + 1, room - weight[i], gain + value[i]);
  search(i + 1, room, gain);
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    fill_doubles(weight, ITEMS);
    for (int i = 0; i < ITEMS; i++) value[i] = weight[i] * (1 - i * 1e-5);
    best = 0;
    search(0, ITEMS / 2.5, 0);
    report_double(best);
  }
}
