// All-pairs gravity, with tiles of bodies in shared memory. The mass is in w.
#include <cuda_runtime.h>

__device__ float3 attract(float4 self, float4 other, float3 acc, float softening2) {
    float3 r = make_float3(other.x - self.x, other.y - self.y, other.z - self.z);
    float inv = rsqrtf(r.x * r.x + r.y * r.y + r.z * r.z + softening2);
    float s = other.w * inv * inv * inv;
    return make_float3(acc.x + r.x * s, acc.y + r.y * s, acc.z + r.z * s);
}

__global__ void nbody(const float4 *pos, float4 *new_pos, float4 *vel, int n, float dt, float softening2) {
    extern __shared__ float4 bodies[];
    const float4 none = make_float4(0.0f, 0.0f, 0.0f, 0.0f);
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 p = i < n ? pos[i] : none;
    float3 acc = make_float3(0.0f, 0.0f, 0.0f);

    for (int base = 0; base < n; base += blockDim.x) {
        int j = base + threadIdx.x;
        bodies[threadIdx.x] = j < n ? pos[j] : none;
        __syncthreads();
#pragma unroll 4
        for (int k = 0; k < blockDim.x; k++)
            acc = attract(p, bodies[k], acc, softening2);
        __syncthreads();
    }
    if (i < n) {
        float4 v = vel[i];
        v.x += acc.x * dt;
        v.y += acc.y * dt;
        v.z += acc.z * dt;
        vel[i] = v;
        new_pos[i] = make_float4(p.x + v.x * dt, p.y + v.y * dt, p.z + v.z * dt, p.w);
    }
}
