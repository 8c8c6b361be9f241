// A 3x3 median filter, by insertion sort of the window.
__kernel void median_filter(__global const uchar *src, __global uchar *dst, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    uchar window[9];
    int n = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            window[n++] = src[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];

    for (int i = 1; i < 9; i++) {
        uchar v = window[i];
        int j = i;
        for (; j > 0 && window[j - 1] > v; j--)
            window[j] = window[j - 1];
        window[j] = v;
    }
    dst[y * width + x] = window[4];
}
