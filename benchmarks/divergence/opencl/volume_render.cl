// Marches a ray through a cube of voxels, front to back, until it leaves the cube or is opaque.
__kernel void volume_render(__global const uchar *volume, int size, __constant float4 *transfer,
                            __global float4 *image, int width, int height, float stride, float density) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    float3 eye = (float3)(0.3f, 0.2f, -3.5f);
    float3 dir = normalize((float3)((x + 0.5f) / width - 0.5f, (y + 0.5f - 0.5f * height) / width, 1.0f));
    float3 t0 = (-1.0f - eye) / dir, t1 = (1.0f - eye) / dir;
    float3 lo = fmin(t0, t1), hi = fmax(t0, t1);
    float enter = fmax(fmax(lo.x, lo.y), lo.z), leave = fmin(fmin(hi.x, hi.y), hi.z);

    float4 sum = (float4)(0.0f);
    for (float t = enter; t < leave; t += stride) {
        float3 p = (eye + dir * t + 1.0f) * (0.5f * size);
        int i = clamp((int)p.x, 0, size - 1), j = clamp((int)p.y, 0, size - 1), k = clamp((int)p.z, 0, size - 1);
        uchar voxel = volume[(k * size + j) * size + i];
        if (voxel < 64)
            continue;  // air
        float4 colour = transfer[voxel];
        float alpha = colour.w * density;
        sum += (1.0f - sum.w) * (float4)(colour.xyz * alpha, alpha);
        if (sum.w > 0.95f)
            break;
    }
    image[y * width + x] = sum;
}
