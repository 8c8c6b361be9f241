// Rebuilds colour from a Bayer mosaic by averaging neighbours.
#include "../support.h"

enum { H = 200, W = 302, ROUNDS = 60 };
static uint16_t raw[H][W], rgb[H][W][3];

int main(void) {
  fill_bytes(raw, sizeof raw, 16);
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 1; y < H - 1; y++)
      for (int x = 1; x < W - 1; x++) {
        int across = (raw[y][x - 1] + raw[y][x + 1]) / 2, down = (raw[y - 1][x] + raw[y + 1][x]) / 2;
        int corners = (raw[y - 1][x - 1] + raw[y - 1][x + 1] + raw[y + 1][x - 1] + raw[y + 1][x + 1]) / 4;
        int green = (x ^ y) & 1, own = y & 1 ? 2 : 0;
        rgb[y][x][1] += green ? raw[y][x] : (across + down) / 2;
        rgb[y][x][own] += green ? across : raw[y][x];
        rgb[y][x][2 - own] += green ? down : corners;
      }
  report_bytes(rgb, sizeof rgb);
}
