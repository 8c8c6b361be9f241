// The partition step of a parallel quicksort. Threads count their keys on each side of the pivot,
// and the sums of those counts tell each thread where to write.
#include "sorting.h"

#define THREADS 128
#define KEYS_PER_THREAD 64
#define CHUNK (THREADS * KEYS_PER_THREAD)

// Gives each thread's offsets within its block, and each block's totals.
template <typename Key>
__global__ void partition_count(const Key *keys, int n, Key pivot, int *thread_lower, int *thread_upper,
                                int *block_lower, int *block_upper) {
    __shared__ int lower_sum[THREADS], upper_sum[THREADS];
    int tid = threadIdx.x;
    int begin = blockIdx.x * CHUNK, end = min(begin + CHUNK, n);

    int lower = 0, upper = 0;
    for (int i = begin + tid; i < end; i += THREADS) {
        if (keys[i] < pivot)
            lower++;
        else
            upper++;
    }
    lower_sum[tid] = lower;
    upper_sum[tid] = upper;
    __syncthreads();

    for (int d = 1; d < THREADS; d <<= 1) {
        int l = 0, u = 0;
        if (tid >= d) {
            l = lower_sum[tid - d];
            u = upper_sum[tid - d];
        }
        __syncthreads();
        lower_sum[tid] += l;
        upper_sum[tid] += u;
        __syncthreads();
    }

    thread_lower[blockIdx.x * THREADS + tid] = lower_sum[tid] - lower;
    thread_upper[blockIdx.x * THREADS + tid] = upper_sum[tid] - upper;
    if (tid == THREADS - 1) {
        block_lower[blockIdx.x] = lower_sum[tid];
        block_upper[blockIdx.x] = upper_sum[tid];
    }
}

// Here block_lower and block_upper are where each block's two sides start in the output.
template <typename Key>
__global__ void partition_scatter(const Key *keys, Key *out, int n, Key pivot, const int *thread_lower,
                                  const int *thread_upper, const int *block_lower, const int *block_upper) {
    int thread = blockIdx.x * THREADS + threadIdx.x;
    int begin = blockIdx.x * CHUNK, end = min(begin + CHUNK, n);
    int lower = block_lower[blockIdx.x] + thread_lower[thread];
    int upper = block_upper[blockIdx.x] + thread_upper[thread];

    for (int i = begin + threadIdx.x; i < end; i += THREADS) {
        Key key = keys[i];
        if (key < pivot)
            out[lower++] = key;
        else
            out[upper++] = key;
    }
}

bool run_partition(int n) {
    int blocks = (n + CHUNK - 1) / CHUNK;
    int *keys = (int *)malloc(n * sizeof(int));
    long long checksum = 0;
    for (int i = 0; i < n; i++)
        checksum += keys[i] = rand() % 1000000;
    int pivot = keys[n / 2];

    int *d_keys, *d_out, *d_threads, *d_blocks;
    CHECK(cudaMalloc((void **)&d_keys, n * sizeof(int)));
    CHECK(cudaMalloc((void **)&d_out, n * sizeof(int)));
    CHECK(cudaMalloc((void **)&d_threads, 2 * blocks * THREADS * sizeof(int)));
    CHECK(cudaMalloc((void **)&d_blocks, 2 * blocks * sizeof(int)));
    CHECK(cudaMemcpy(d_keys, keys, n * sizeof(int), cudaMemcpyHostToDevice));

    partition_count<int><<<blocks, THREADS>>>(d_keys, n, pivot, d_threads, d_threads + blocks * THREADS, d_blocks,
                                              d_blocks + blocks);

    // The totals become starts: all the lower sides, then all the upper sides.
    int *starts = (int *)malloc(2 * blocks * sizeof(int));
    CHECK(cudaMemcpy(starts, d_blocks, 2 * blocks * sizeof(int), cudaMemcpyDeviceToHost));
    for (int b = 0, sum = 0; b < 2 * blocks; b++) {
        int count = starts[b];
        starts[b] = sum;
        sum += count;
    }
    CHECK(cudaMemcpy(d_blocks, starts, 2 * blocks * sizeof(int), cudaMemcpyHostToDevice));

    partition_scatter<int><<<blocks, THREADS>>>(d_keys, d_out, n, pivot, d_threads, d_threads + blocks * THREADS,
                                                d_blocks, d_blocks + blocks);
    CHECK(cudaMemcpy(keys, d_out, n * sizeof(int), cudaMemcpyDeviceToHost));

    bool ok = true;
    for (int i = 0; i < n; i++) {
        ok &= (keys[i] < pivot) == (i < starts[blocks]);
        checksum -= keys[i];
    }

    cudaFree(d_keys);
    cudaFree(d_out);
    cudaFree(d_threads);
    cudaFree(d_blocks);
    free(starts);
    free(keys);
    return ok && checksum == 0;
}
