// C = A * B, row-major, one work-item for each element.
__kernel void gemm_naive(int m, int n, int k, __global const float *a, __global const float *b, __global float *c) {
    int col = get_global_id(0);
    int row = get_global_id(1);
    if (row < m && col < n) {
        float acc = 0.0f;
        for (int i = 0; i < k; i++)
            acc += a[row * k + i] * b[i * n + col];
        c[row * n + col] = acc;
    }
}
