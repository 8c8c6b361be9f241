// Picks the Mastermind guess whose worst answer leaves the fewest codes.
#include "../support.h"
enum { PEGS = 4, COLOURS = 6, CODES = 1296, N = 700 };
static uint8_t code[CODES][PEGS];
static int answer(const uint8_t *a, const uint8_t *b) {
  int exact = 0, common = 0, in_a[COLOURS] = {0}, in_b[COLOURS] = {0};
  for (int p = 0; p < PEGS; p++) { exact += a[p] == b[p]; in_a[a[p]]++; in_b[b[p]]++; }
  for (int c = 0; c < COLOURS; c++) common += in_a[c] < in_b[c] ? in_a[c] : in_b[c];
  return exact * 5 + common;
}
int main(void) {
  for (int i = 0; i < CODES; i++)
    for (int p = 0, v = i; p < PEGS; p++, v /= COLOURS) code[i][p] = v % COLOURS;
  int best = CODES, choice = 0;
  for (int trial = 0; trial < N; trial++) {
    int left[25] = {0}, worst = 0, guess = next_random() % CODES;
    for (int secret = 0; secret < CODES; secret++) left[answer(code[guess], code[secret])]++;
    for (int a = 0; a < 25; a++) worst = left[a] > worst ? left[a] : worst;
    if (worst < best) { best = worst; choice = guess; }
  }
  report(choice);
  report(best);
}
