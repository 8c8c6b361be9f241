/* Stands in for NVIDIA's driver in GpuTest. A launch fails unless it gets that test's shape,
   arguments and fresh buffers. The third module, the fused one, takes half the time, or with
   MOCK=wrong writes something else. Every branch counts 5 executions and 3 divergences. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INVALID_VALUE = 1, NO_DEVICE = 100, NOT_FOUND = 500 };

typedef unsigned long long Address;

struct Module {
    const char *ptx;
    int table[2];
    long long counts[256];
};

static struct Module modules[3];
static int loaded;
static float milliseconds;

static int mock_is(const char *behaviour) { return strcmp(getenv("MOCK"), behaviour) == 0; }

int cuInit(unsigned flags) { return mock_is("absent") ? NO_DEVICE : 0; }
int cuDeviceGet(int *device, int number) { return *device = 0; }
int cuDevicePrimaryCtxRetain(void **context, int device) { return 0; }
int cuCtxSetCurrent(void *context) { return 0; }
int cuFuncSetAttribute(void *function, int attribute, int value) { return 0; }
int cuEventCreate(void **event, unsigned flags) { return 0; }
int cuEventRecord(void *event, void *stream) { return 0; }
int cuEventSynchronize(void *event) { return 0; }

int cuGetErrorName(int status, const char **name) {
    *name = status == NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : "CUDA_ERROR_INVALID_VALUE";
    return 0;
}

int cuDeviceGetName(char *name, int length, int device) {
    snprintf(name, length, "Mock GPU");
    return 0;
}

int cuEventElapsedTime(float *elapsed, void *start, void *end) {
    *elapsed = milliseconds;
    return 0;
}

int cuMemAlloc_v2(Address *address, size_t size) {
    *address = (Address)malloc(size);
    return 0;
}

int cuMemcpyHtoD_v2(Address to, const void *from, size_t size) {
    memcpy((void *)to, from, size);
    return 0;
}

int cuMemcpyDtoH_v2(void *to, Address from, size_t size) {
    memcpy(to, (void *)from, size);
    return 0;
}

int cuModuleLoadDataEx(struct Module **module, const char *ptx, unsigned count, int *options, void **values) {
    *module = &modules[loaded++];
    (*module)->ptx = ptx;
    return 0;
}

int cuModuleGetFunction(struct Module **function, struct Module *module, const char *name) {
    *function = module;
    return strstr(module->ptx, name) ? 0 : NOT_FOUND;
}

int cuModuleGetGlobal_v2(Address *address, size_t *size, struct Module *module, const char *name) {
    int is_table = strcmp(name, "table") == 0;
    *address = is_table ? (Address)module->table : (Address)module->counts;
    *size = is_table ? sizeof module->table : sizeof module->counts;
    return strstr(module->ptx, name) ? 0 : NOT_FOUND;
}

int cuLaunchKernel(struct Module *module, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                   unsigned block_y, unsigned block_z, unsigned shared, void *stream, void **parameters, void **extra) {
    float *out = *(float **)parameters[0];
    struct {
        short shift;
        float *more;
    } *scale = parameters[1];
    if (grid_x * grid_y * grid_z * block_y * block_z != 1 || block_x != 64 || out[9] != 9 || scale->shift != -3 ||
        scale->more[127] != 127 || *(int *)parameters[2] != 21 || module->table[0] != 77) {
        return INVALID_VALUE;
    }
    int fused = module == &modules[2];
    out[9] = fused && mock_is("wrong") ? -2 : -1;
    milliseconds = fused ? 1 : 2;
    for (int i = 0; i < 256; i++) module->counts[i] = i % 2 ? 3 : 5;
    return 0;
}
