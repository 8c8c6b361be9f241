// Averages the embeddings of each bag of tokens.
#include "../support.h"

static void embedding_bags(int b, int l, int e, const float *table, float *out, const int *token) {
  for (int s = 0; s < b; s++)
    for (int j = 0; j < e; j++) {
      float a = 0;
      for (int k = 0; k < l; k++)
        a += table[token[s * l + k] * e + j];
      out[s * e + j] = a / l;
    }
}

int main(void) {
  int b = opaque(300), l = opaque(20), e = opaque(96);
  float *table = allocate(2000 * e * sizeof(float));
  float *out = allocate(b * e * sizeof(float));
  int *token = allocate(b * l * sizeof(int));
  fill_floats(table, 2000 * e);
  fill_ints(token, b * l, 2000);
  for (int pass = 0; pass < opaque(16); pass++) {
    embedding_bags(b, l, e, table, out, token);
  }
  report_bytes(out, b * e * sizeof(float));
  return 0;
}
