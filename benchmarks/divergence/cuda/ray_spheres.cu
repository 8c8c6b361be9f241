// Casts a ray for each pixel into a scene of spheres, with diffuse light and hard shadows.
#include <cuda_runtime.h>

struct Vec {
    float x, y, z;
    __device__ Vec operator+(Vec o) const { return {x + o.x, y + o.y, z + o.z}; }
    __device__ Vec operator-(Vec o) const { return {x - o.x, y - o.y, z - o.z}; }
    __device__ Vec operator*(float s) const { return {x * s, y * s, z * s}; }
    __device__ float dot(Vec o) const { return x * o.x + y * o.y + z * o.z; }
    __device__ Vec unit() const { return *this * rsqrtf(dot(*this)); }
};

struct Sphere {
    Vec centre;
    float albedo;
};

__device__ bool intersect(const Sphere &s, float radius, Vec origin, Vec direction, float &t) {
    Vec to = s.centre - origin;
    float b = to.dot(direction);
    float discriminant = b * b - to.dot(to) + radius * radius;
    if (discriminant < 0.0f)
        return false;
    t = b - sqrtf(discriminant);
    return t > 1e-3f;
}

__global__ void ray_spheres(float *image, int width, int height, const Sphere *spheres, int count, float radius) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    const Vec eye = {0.5f, 0.5f, -1.0f}, light = {0.48f, 0.64f, -0.6f};
    Vec direction = Vec{(x - 0.5f * width) / width, (0.5f * height - y) / width, 1.0f}.unit();
    float nearest = 1e30f, t;
    int hit = -1;
    for (int i = 0; i < count; i++) {
        if (intersect(spheres[i], radius, eye, direction, t) && t < nearest) {
            nearest = t;
            hit = i;
        }
    }

    float shade;
    if (hit < 0) {
        shade = 0.5f + 0.5f * direction.y;
    } else {
        Vec point = eye + direction * nearest;
        float diffuse = fmaxf((point - spheres[hit].centre).unit().dot(light), 0.0f);
        for (int i = 0; i < count && diffuse > 0.0f; i++)
            if (i != hit && intersect(spheres[i], radius, point, light, t))
                diffuse = 0.0f;
        shade = spheres[hit].albedo * (0.1f + 0.9f * diffuse);
    }
    image[y * width + x] = shade;
}
