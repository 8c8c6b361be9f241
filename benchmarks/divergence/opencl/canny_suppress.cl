// Canny's thinning step: keeps the maxima along the gradient, and marks them as weak or strong edges.
__kernel void canny_suppress(__global const float *gx, __global const float *gy, __global const float *magnitude,
                             __global uchar *edges, int width, int height, float low, float high) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    int at = y * width + x;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
        edges[at] = 0;
        return;
    }

    float m = magnitude[at];
    uchar edge = 0;
    if (m > low) {
        float dx = gx[at], dy = gy[at];
        float before, after;
        if (fabs(dy) < 0.41421356f * fabs(dx)) {
            before = magnitude[at - 1];
            after = magnitude[at + 1];
        } else if (fabs(dy) > 2.41421356f * fabs(dx)) {
            before = magnitude[at - width];
            after = magnitude[at + width];
        } else if (dx * dy > 0.0f) {
            before = magnitude[at - width - 1];
            after = magnitude[at + width + 1];
        } else {
            before = magnitude[at - width + 1];
            after = magnitude[at + width - 1];
        }
        if (m > before && m >= after)
            edge = m > high ? 255 : 128;
    }
    edges[at] = edge;
}
