// Sparse matrix times vector, one work-item for each row.
__kernel void spmv_scalar(int rows, __global const int *first, __global const int *length, __global const int *cols,
                          __global const float *vals, __global const float *x, __global float *y) {
    int row = get_global_id(0);
    if (row >= rows)
        return;

    int begin = first[row], end = begin + length[row];
    float sum = 0.0f;
    for (int j = begin; j < end; j++)
        sum += vals[j] * x[cols[j]];
    y[row] = sum;
}
