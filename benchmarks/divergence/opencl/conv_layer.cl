// A padded convolution layer with bias and ReLU, channels first, one work-item for each output.
__kernel void conv_layer(__global const float *in, __constant float *weights, __constant float *bias,
                         __global float *out, int channels, int height, int width, int size) {
    int x = get_global_id(0), y = get_global_id(1), filter = get_global_id(2);
    if (x >= width || y >= height)
        return;

    int pad = size / 2;
    float acc = bias[filter];
    for (int c = 0; c < channels; c++) {
        for (int ky = 0; ky < size; ky++) {
            for (int kx = 0; kx < size; kx++) {
                int iy = y + ky - pad, ix = x + kx - pad;
                if (iy >= 0 && iy < height && ix >= 0 && ix < width)
                    acc += in[(c * height + iy) * width + ix] * weights[((filter * channels + c) * size + ky) * size + kx];
            }
        }
    }
    out[(filter * height + y) * width + x] = fmax(acc, 0.0f);
}
