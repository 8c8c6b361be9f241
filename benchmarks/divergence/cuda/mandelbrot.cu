// The Mandelbrot set, coloured by escape time.
#include <cuda_runtime.h>

__global__ void mandelbrot(uchar4 *image, int width, int height, float left, float top, float step, int limit) {
    int px = blockIdx.x * blockDim.x + threadIdx.x;
    int py = blockIdx.y * blockDim.y + threadIdx.y;
    if (px >= width || py >= height)
        return;

    float cx = left + px * step, cy = top - py * step;
    float x = 0.0f, y = 0.0f;
    int n = 0;
    while (n < limit && x * x + y * y <= 4.0f) {
        float t = x * x - y * y + cx;
        y = 2.0f * x * y + cy;
        x = t;
        n++;
    }
    if (n == limit)
        image[py * width + px] = make_uchar4(0, 0, 0, 255);
    else
        image[py * width + px] = make_uchar4(n * 3 & 255, n * 5 & 255, n * 7 & 255, 255);
}
