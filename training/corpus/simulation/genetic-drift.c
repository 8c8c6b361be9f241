// Generations of random mating with crossover, tracking allele counts.
#include "../support.h"

enum { PEOPLE = 200, LOCI = 150, ROUNDS = 500 };
static uint8_t genes[2][PEOPLE][LOCI];
static uint32_t carriers[LOCI];

int main(void) {
  fill_bytes(genes, PEOPLE * LOCI, 2);
  for (int t = 0; t < ROUNDS; t++) {
    uint8_t (*old)[LOCI] = genes[t & 1], (*young)[LOCI] = genes[~t & 1];
    for (int i = 0; i < PEOPLE; i++) {
      uint32_t r = next_random(), mother = r % PEOPLE, father = (r >> 10) % PEOPLE, cut = (r >> 20) % LOCI;
      for (uint32_t k = 0; k < LOCI; k++) young[i][k] = k < cut ? old[mother][k] : old[father][k];
      young[i][cut] ^= r % 7 == 0;
    }
    for (int k = 0; k < LOCI; k++)
      for (int i = 0; i < PEOPLE; i++) carriers[k] += young[i][k];
  }
  report_bytes(carriers, sizeof carriers);
}
