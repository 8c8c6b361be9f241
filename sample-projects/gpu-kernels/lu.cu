// The panel kernels of a blocked LU factorisation without pivoting, for a batch of matrices
// that lie `stride` elements apart. The current diagonal tile starts at row and column `offset`.
#include "kernels.h"

#define TILE 16

// Factors the diagonal tile, with a thread for each row.
__global__ void lu_diagonal(float *matrices, int dim, int stride, int offset) {
    __shared__ float tile[TILE][TILE + 1];
    float *corner = matrices + blockIdx.x * stride + offset * dim + offset;
    int t = threadIdx.x;
    for (int i = 0; i < TILE; i++)
        tile[i][t] = corner[i * dim + t];
    __syncthreads();

    for (int k = 0; k < TILE - 1; k++) {
        if (t > k) {
            float factor = tile[t][k] / tile[k][k];
            tile[t][k] = factor;
            for (int j = k + 1; j < TILE; j++)
                tile[t][j] -= factor * tile[k][j];
        }
        __syncthreads();
    }

    for (int i = 1; i < TILE; i++)
        corner[i * dim + t] = tile[i][t];
}

// Solves one tile to the right of the diagonal tile and one below it, with half of the threads on each.
__global__ void lu_perimeter(float *matrices, int dim, int stride, int offset) {
    __shared__ float diagonal[TILE][TILE], row[TILE][TILE], column[TILE][TILE];
    float *corner = matrices + blockIdx.y * stride + offset * dim + offset;
    float *right = corner + (blockIdx.x + 1) * TILE;
    float *below = corner + (blockIdx.x + 1) * TILE * dim;

    if (threadIdx.x < TILE) {
        int t = threadIdx.x;
        for (int i = 0; i < TILE / 2; i++)
            diagonal[i][t] = corner[i * dim + t];
        for (int i = 0; i < TILE; i++)
            row[i][t] = right[i * dim + t];
    } else {
        int t = threadIdx.x - TILE;
        for (int i = TILE / 2; i < TILE; i++)
            diagonal[i][t] = corner[i * dim + t];
        for (int i = 0; i < TILE; i++)
            column[i][t] = below[i * dim + t];
    }
    __syncthreads();

    if (threadIdx.x < TILE) {
        int t = threadIdx.x;
        for (int i = 1; i < TILE; i++)
            for (int j = 0; j < i; j++)
                row[i][t] -= diagonal[i][j] * row[j][t];
    } else {
        int t = threadIdx.x - TILE;
        for (int i = 0; i < TILE; i++) {
            for (int j = 0; j < i; j++)
                column[t][i] -= column[t][j] * diagonal[j][i];
            column[t][i] /= diagonal[i][i];
        }
    }
    __syncthreads();

    if (threadIdx.x < TILE) {
        int t = threadIdx.x;
        for (int i = 1; i < TILE; i++)
            right[i * dim + t] = row[i][t];
    } else {
        int t = threadIdx.x - TILE;
        for (int i = 0; i < TILE; i++)
            below[i * dim + t] = column[i][t];
    }
}

// Factors the first panels, and checks that L times U gives them back. dim is a multiple of TILE.
bool run_lu(int dim, int batch) {
    int stride = dim * dim;
    size_t bytes = (size_t)batch * stride * sizeof(float);
    float *a = (float *)malloc(bytes), *lu = (float *)malloc(bytes);
    for (int i = 0; i < batch * stride; i++)
        a[i] = rand() / (float)RAND_MAX + (i % stride % (dim + 1) == 0 ? dim : 0);

    float *d_a;
    CHECK(cudaMalloc((void **)&d_a, bytes));
    CHECK(cudaMemcpy(d_a, a, bytes, cudaMemcpyHostToDevice));
    lu_diagonal<<<batch, TILE>>>(d_a, dim, stride, 0);
    lu_perimeter<<<dim3(dim / TILE - 1, batch), 2 * TILE>>>(d_a, dim, stride, 0);
    CHECK(cudaMemcpy(lu, d_a, bytes, cudaMemcpyDeviceToHost));

    bool ok = true;
    for (int b = 0; b < batch; b++) {
        const float *m = lu + b * stride;
        for (int i = 0; i < dim; i++) {
            for (int j = 0; j < (i < TILE ? dim : TILE); j++) {
                float error = -a[b * stride + i * dim + j];
                for (int k = 0; k <= i && k <= j; k++)
                    error += (k == i ? 1.0f : m[i * dim + k]) * m[k * dim + j];
                ok &= fabsf(error) < 1e-3f;
            }
        }
    }

    cudaFree(d_a);
    free(a);
    free(lu);
    return ok;
}
