// Expected topic counts in a step of probabilistic latent semantic analysis.
#include "../support.h"

enum { DOCS = 100, WORDS = 300, K = 16, ROUNDS = 12 };
static float count[DOCS][WORDS], mix[DOCS][K], topic[K][WORDS], expected[K][WORDS];

int main(void) {
  fill_floats(count, DOCS * WORDS);
  fill_floats(mix, DOCS * K);
  fill_floats(topic, K * WORDS);
  for (int t = 0; t < ROUNDS; t++) {
    for (int d = 0; d < DOCS; d++)
      for (int w = 0; w < WORDS; w++) {
        float total = 0;
        for (int k = 0; k < K; k++) total += mix[d][k] * topic[k][w];
        for (int k = 0; k < K; k++) expected[k][w] += count[d][w] / total * mix[d][k] * topic[k][w];
      }
    for (int k = 0; k < K; k++)
      for (int w = 0; w < WORDS; w++) topic[k][w] = expected[k][w] /= DOCS;
  }
  report_bytes(topic, sizeof topic);
}
