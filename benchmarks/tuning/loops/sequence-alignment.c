// Aligns a gene with mutated copies of it by the Needleman-Wunsch table, and traces each alignment back.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH 1500
#define COPIES 100
#define MATCH 2
#define MISMATCH (-1)
#define GAP 2

static uint64_t seed = 8;

static uint32_t random_bits(void) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(seed >> 32);
}

static uint64_t checksum(const void *data, size_t bytes) {
  uint64_t sum = 1;
  for (size_t at = 0; at + 4 <= bytes; at += 4) {
    uint32_t word;
    memcpy(&word, (const char *)data + at, 4);
    sum = (sum ^ word) * 0x9e3779b97f4a7c15u;
    sum ^= sum >> 29;
  }
  return sum;
}

static void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory) {
    fputs("out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

static int max(int a, int b) { return a > b ? a : b; }

static void fill_table(int m, int n, const char a[m], const char b[n], int score[m + 1][n + 1]) {
  for (int j = 0; j <= n; j++)
    score[0][j] = -GAP * j;
  for (int i = 1; i <= m; i++) {
    score[i][0] = -GAP * i;
    for (int j = 1; j <= n; j++) {
      int paired = score[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? MATCH : MISMATCH);
      score[i][j] = max(paired, max(score[i - 1][j], score[i][j - 1]) - GAP);
    }
  }
}

static int count_gaps(int m, int n, int score[m + 1][n + 1]) {
  int i = m, j = n, gaps = 0;
  while (i > 0 && j > 0) {
    if (score[i][j] == score[i - 1][j] - GAP)
      i--, gaps++;
    else if (score[i][j] == score[i][j - 1] - GAP)
      j--, gaps++;
    else
      i--, j--;
  }
  return gaps + i + j;
}

int main(void) {
  static char gene[LENGTH], copy[LENGTH];
  static int results[COPIES][2];
  int(*score)[LENGTH + 1] = allocate(sizeof(int[LENGTH + 1][LENGTH + 1]));
  for (int i = 0; i < LENGTH; i++)
    gene[i] = "ACGT"[random_bits() % 4];
  for (int c = 0; c < COPIES; c++) {
    for (int i = 0, from = 0; i < LENGTH; i++) {
      from += random_bits() % 40 == 0;
      copy[i] = from < LENGTH && random_bits() % 10 != 0 ? gene[from] : "ACGT"[random_bits() % 4];
      from += random_bits() % 40 != 0;
    }
    fill_table(LENGTH, LENGTH, gene, copy, score);
    results[c][0] = score[LENGTH][LENGTH];
    results[c][1] = count_gaps(LENGTH, LENGTH, score);
  }
  printf("%016" PRIx64 " %016" PRIx64 "\n", checksum(results, sizeof results),
         checksum(score, sizeof(int[LENGTH + 1][LENGTH + 1])));
  free(score);
  return 0;
}
