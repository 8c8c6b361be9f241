// Convolves an image with a bank of square filters and keeps the positive responses.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEIGHT 600
#define WIDTH 800
#define FILTERS 8
#define TAPS 11

static uint64_t seed = 6;

static uint32_t random_bits(void) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(seed >> 32);
}

static double uniform(void) { return random_bits() / 4294967296.0; }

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

static void convolve(int height, int width, int taps, const float *image, const float *filter, float *response) {
  int rows = height - taps + 1, columns = width - taps + 1;
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++) {
      float sum = 0;
      for (int v = 0; v < taps; v++)
        for (int u = 0; u < taps; u++)
          sum += filter[v * taps + u] * image[(y + v) * width + x + u];
      response[y * columns + x] = sum > 0 ? sum : 0;
    }
}

int main(void) {
  size_t pixels = (HEIGHT - TAPS + 1) * (WIDTH - TAPS + 1);
  float *image = allocate(sizeof(float) * HEIGHT * WIDTH);
  float *filters = allocate(sizeof(float) * FILTERS * TAPS * TAPS);
  float *response = allocate(sizeof(float) * pixels);
  for (int i = 0; i < HEIGHT * WIDTH; i++)
    image[i] = (float)uniform() - 0.5f;
  for (int i = 0; i < FILTERS * TAPS * TAPS; i++)
    filters[i] = (float)uniform() - 0.5f;
  for (int f = 0; f < FILTERS; f++) {
    convolve(HEIGHT, WIDTH, TAPS, image, filters + f * TAPS * TAPS, response);
    printf("%016" PRIx64 "\n", checksum(response, sizeof(float) * pixels));
  }
  free(image), free(filters), free(response);
  return 0;
}
