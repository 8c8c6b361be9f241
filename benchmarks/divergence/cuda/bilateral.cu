// An edge-preserving blur of a grey image, clamped at the borders.
#include <cuda_runtime.h>

__global__ void bilateral(float *dst, const float *__restrict__ src, int width, int height, int radius,
                          float sigma_space, float sigma_range) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float space = -0.5f / (sigma_space * sigma_space), range = -0.5f / (sigma_range * sigma_range);
    float centre = src[y * width + x];
    float sum = 0.0f, total = 0.0f;
    for (int dy = -radius; dy <= radius; dy++) {
        int row = min(max(y + dy, 0), height - 1);
        for (int dx = -radius; dx <= radius; dx++) {
            float v = src[row * width + min(max(x + dx, 0), width - 1)];
            float w = __expf(space * (dx * dx + dy * dy) + range * (v - centre) * (v - centre));
            sum += w * v;
            total += w;
        }
    }
    dst[y * width + x] = sum / total;
}
