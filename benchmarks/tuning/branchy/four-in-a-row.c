// Plays four in a row against itself, by alpha-beta search.
#include <inttypes.h>
#include <stdio.h>

#define GAMES 60
#define DEPTH 6
#define COLUMNS 7
#define ROWS 6
#define WIN 100000

static uint64_t seed = 108, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (int)((seed >> 33) % (unsigned)limit);
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

static int board[COLUMNS][ROWS], filled[COLUMNS];
static const int order[COLUMNS] = {3, 2, 4, 1, 5, 0, 6};

static int run_from(int x, int y, int dx, int dy, int player) {
  int length = 0;
  for (x += dx, y += dy; x >= 0 && x < COLUMNS && y >= 0 && y < ROWS && board[x][y] == player; x += dx, y += dy)
    length++;
  return length;
}

// Drops a stone and returns what the lines through it are worth.
static int drop(int x, int player) {
  static const int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
  int y = filled[x]++, worth = x < 3 ? x : 6 - x;
  board[x][y] = player;
  for (int d = 0; d < 4; d++) {
    int dx = directions[d][0], dy = directions[d][1];
    int others = run_from(x, y, dx, dy, player) + run_from(x, y, -dx, -dy, player);
    if (others >= 3)
      return WIN;
    worth += 4 * others * others;
  }
  return worth;
}

static void take_back(int x) { board[x][--filled[x]] = 0; }

static int search(int player, int depth, int lead, int alpha, int beta, int *choice) {
  *choice = -1;
  if (depth == 0)
    return lead;
  int best = lead;
  for (int i = 0; i < COLUMNS && alpha < beta; i++) {
    int x = order[i], reply;
    if (filled[x] == ROWS)
      continue;
    int worth = drop(x, player);
    int score = worth == WIN ? WIN + depth : -search(-player, depth - 1, -lead - worth, -beta, -alpha, &reply);
    take_back(x);
    if (*choice < 0 || score > best)
      best = score, *choice = x;
    if (best > alpha)
      alpha = best;
  }
  return best;
}

int main(void) {
  for (int game = 0; game < GAMES; game++) {
    for (int move = 0, player = 1; move < COLUMNS * ROWS; move++, player = -player) {
      int x = random_below(COLUMNS);
      if (move >= 4)
        record(search(player, DEPTH, 0, -2 * WIN, 2 * WIN, &x));
      record(x);
      if (drop(x, player) == WIN)
        break;
    }
    for (int x = 0; x < COLUMNS; x++)
      while (filled[x] > 0)
        take_back(x);
  }
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
