/* Runs one OpenCL kernel on the platform that the loader finds, and prints its seconds.

   opencl-run SOURCE KERNEL DIMENSIONS GRID-X GRID-Y GRID-Z BLOCK-X BLOCK-Y BLOCK-Z ARGUMENT...

   An argument is "value FILE", "local BYTES", or "buffer FILE", whose file gets the result. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FIRST_ARGUMENT = 10, MOST_PLATFORMS = 16 };

static void check(cl_int status, const char *step) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s failed with %d\n", step, status);
        exit(1);
    }
}

static char *load(const char *name, size_t *size) {
    FILE *file = fopen(name, "rb");
    check(!file || fseek(file, 0, SEEK_END), name);
    *size = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(*size + 1, 1);
    check(fread(bytes, 1, *size, file) != *size, name);
    fclose(file);
    return bytes;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

/* A machine with a GPU has other platforms too. */
static cl_device_id find_device(void) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count;
    check(clGetPlatformIDs(MOST_PLATFORMS, platforms, &count), "finding a platform");
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++) {
        char name[256];
        cl_device_id device;
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if ((strstr(name, "Portable") || strstr(name, "Oclgrind")) &&
            clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, NULL) == CL_SUCCESS) {
            return device;
        }
    }
    check(CL_DEVICE_NOT_FOUND, "finding PoCL or Oclgrind");
    return NULL;
}

int main(int argc, char **argv) {
    cl_int status;
    size_t size, global[3], local[3];
    cl_device_id device = find_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "making a context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    const char *source = load(argv[1], &size);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 1, &device, "", NULL, NULL), "building");
    cl_kernel kernel = clCreateKernel(program, argv[2], &status);
    check(status, "finding the kernel");
    for (int i = 0; i < 3; i++) {
        local[i] = (size_t)atol(argv[7 + i]);
        global[i] = local[i] * (size_t)atol(argv[4 + i]);
    }

    int count = (argc - FIRST_ARGUMENT) / 2;
    cl_mem *buffers = calloc(count, sizeof *buffers);
    for (int i = 0; i < count; i++) {
        const char *kind = argv[FIRST_ARGUMENT + 2 * i], *word = argv[FIRST_ARGUMENT + 2 * i + 1];
        size = (size_t)atol(word);
        void *value = strcmp(kind, "local") ? load(word, &size) : NULL;
        if (!strcmp(kind, "buffer")) {
            buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, value, NULL);
            value = &buffers[i];
            size = sizeof buffers[i];
        }
        check(clSetKernelArg(kernel, i, size, value), word);
    }

    double start = now();
    check(clEnqueueNDRangeKernel(queue, kernel, atoi(argv[3]), NULL, global, local, 0, NULL, NULL), "launching");
    check(clFinish(queue), "running");
    printf("%.6f\n", now() - start);

    for (int i = 0; i < count; i++) {
        const char *name = argv[FIRST_ARGUMENT + 2 * i + 1];
        if (buffers[i]) {
            char *bytes = load(name, &size);
            check(clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, size, bytes, 0, NULL, NULL), name);
            FILE *file = fopen(name, "wb");
            check(!file || fwrite(bytes, 1, size, file) != size || fclose(file), name);
        }
    }
    return 0;
}
