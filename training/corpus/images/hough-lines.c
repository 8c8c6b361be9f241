// Votes for the lines through the edge pixels of an image.
#include "../support.h"

enum { N = 128, ANGLES = 90, ROUNDS = 40 };
static uint8_t edge[N][N];
static int votes[ANGLES][4 * N], sine[ANGLES], cosine[ANGLES];

int main(void) {
  fill_bytes(edge, sizeof edge, 10);
  cosine[0] = 4096;
  for (int a = 1; a < ANGLES; a++) {
    cosine[a] = cosine[a - 1] - sine[a - 1] / 29;
    sine[a] = sine[a - 1] + cosine[a] / 29;
  }
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++)
        if (edge[y][x] == t % 10)
          for (int a = 0; a < ANGLES; a++) votes[a][2 * N + ((x * cosine[a] + y * sine[a]) >> 12)]++;
  report_bytes(votes, sizeof votes);
}
