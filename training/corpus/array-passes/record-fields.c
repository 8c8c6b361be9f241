// Separate passes over the single fields of an array of records.
#include "../support.h"

enum { N = 20000, ROUNDS = 150 };
static struct { float net, tax, shipping, gross, total; } order[N];

int main(void) {
  fill_floats(order, 5 * N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++) order[i].tax = 0.19f * order[i].net;
    for (int i = 0; i < N; i++) order[i].shipping = order[i].net > 1 ? 0 : 0.05f;
    for (int i = 0; i < N; i++) order[i].gross = order[i].net + order[i].tax + order[i].shipping;
    for (int i = 0; i < N; i++) order[i].total += order[i].gross;
  }
  report_bytes(order, sizeof order);
}
