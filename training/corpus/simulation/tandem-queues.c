// Departure times of jobs through a line of single-server stations.
#include "../support.h"

enum { JOBS = 2000, STATIONS = 24, ROUNDS = 75 };
static int service[JOBS][STATIONS], leave[JOBS + 1][STATIONS + 1];

int main(void) {
  uint64_t total = 0;
  fill_ints(service, JOBS * STATIONS, 100);
  for (int t = 0; t < ROUNDS; t++) {
    for (int j = 1; j <= JOBS; j++) leave[j][0] = j * (45 + t % 20);
    for (int s = 1; s <= STATIONS; s++)
      for (int j = 1; j <= JOBS; j++) {
        int ready = leave[j][s - 1], idle = leave[j - 1][s];
        leave[j][s] = (ready > idle ? ready : idle) + service[j - 1][s - 1];
      }
    total += leave[JOBS][STATIONS];
  }
  report(total);
}
