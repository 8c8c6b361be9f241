// Knight's tours by Warnsdorff's rule.
#include "../support.h"
enum { SIZE = 20, ROUNDS = 350 };
static const int dy[8] = {1, 2, 2, 1, -1, -2, -2, -1}, dx[8] = {2, 1, -1, -2, -2, -1, 1, 2};
static int visited[SIZE][SIZE], tour;
static int open(int y, int x) { return y >= 0 && x >= 0 && y < SIZE && x < SIZE && visited[y][x] != tour; }
static int walk(int y, int x) {
  visited[y][x] = tour;
  int best = -1, fewest = 9;
  for (int m = 0; m < 8; m++) {
    if (!open(y + dy[m], x + dx[m])) continue;
    int exits = 0;
    for (int k = 0; k < 8; k++) exits += open(y + dy[m] + dy[k], x + dx[m] + dx[k]);
    if (exits < fewest) { fewest = exits; best = m; }
  }
  return best < 0 ? 1 : 1 + walk(y + dy[best], x + dx[best]);
}
int main(void) {
  uint64_t steps = 0;
  for (tour = 1; tour <= ROUNDS; tour++) steps += walk(tour % SIZE, tour / SIZE % SIZE);
  report(steps);
}
