// One radix-2 stage of a batch of Stockham FFTs of n points. It joins transforms of `span` points.
#include <cuda_runtime.h>

__global__ void fft_stage(float2 *out, const float2 *in, int n, int span, int inverse) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n / 2)
        return;
    in += blockIdx.y * n;
    out += blockIdx.y * n;

    int k = i & (span - 1);
    float angle = (inverse ? 3.14159265f : -3.14159265f) * k / span;
    float c = __cosf(angle), s = __sinf(angle);
    float2 a = in[i], b = in[i + n / 2];
    float2 t = make_float2(b.x * c - b.y * s, b.x * s + b.y * c);
    int j = 2 * (i - k) + k;
    out[j] = make_float2(a.x + t.x, a.y + t.y);
    out[j + span] = make_float2(a.x - t.x, a.y - t.y);
}
