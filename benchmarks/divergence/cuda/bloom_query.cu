// Looks strings up in a Bloom filter, with MurmurHash3 and double hashing.
#include <cuda_runtime.h>

__device__ __forceinline__ unsigned rotate_left(unsigned x, int r) { return (x << r) | (x >> (32 - r)); }

__device__ __forceinline__ unsigned scramble(unsigned k) { return rotate_left(k * 0xcc9e2d51u, 15) * 0x1b873593u; }

__device__ unsigned murmur3(const unsigned char *key, int length, unsigned h) {
    for (int i = 0; i < length / 4; i++, key += 4) {
        h ^= scramble(key[0] | key[1] << 8 | key[2] << 16 | (unsigned)key[3] << 24);
        h = rotate_left(h, 13) * 5 + 0xe6546b64u;
    }
    unsigned tail = 0;
    switch (length & 3) {
    case 3: tail ^= key[2] << 16;  // fall through
    case 2: tail ^= key[1] << 8;   // fall through
    case 1: h ^= scramble(tail ^ key[0]);
    }
    h ^= length;
    h = (h ^ h >> 16) * 0x85ebca6bu;
    h = (h ^ h >> 13) * 0xc2b2ae35u;
    return h ^ h >> 16;
}

__global__ void bloom_query(const unsigned char *text, const int *offsets, const int *lengths, int n,
                            const unsigned *filter, unsigned bits, int probes, unsigned char *present) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    unsigned h = murmur3(text + offsets[i], lengths[i], 42);
    unsigned delta = rotate_left(h, 15);
    bool found = true;
    for (int p = 0; p < probes && found; p++, h += delta) {
        unsigned bit = h % bits;
        found = filter[bit / 32] >> (bit % 32) & 1;
    }
    present[i] = found;
}
