// Dot products of sparse vectors by merging their sorted indices.
#include "../support.h"

enum { N = 60, LENGTH = 80, ROUNDS = 10 };
typedef struct { int index; float value; } Term;
static Term vector[N][LENGTH];
static float similar[N][N];

static float dot(const Term *a, const Term *b) {
  float sum = 0;
  for (int i = 0, j = 0; i < LENGTH && j < LENGTH;)
    if (a[i].index < b[j].index) i++;
    else if (a[i].index > b[j].index) j++;
    else sum += a[i++].value * b[j++].value;
  return sum;
}

int main(void) {
  for (int i = 0; i < N; i++)
    for (int k = 0, at = 0; k < LENGTH; k++) vector[i][k] = (Term){at += 1 + next_random() % 8, 1 + k % 7};
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++)
      for (int j = 0; j < i; j++) similar[i][j] += dot(vector[i], vector[j]);
  report_bytes(similar, sizeof similar);
}
