/* Runs a kernel through NVIDIA's driver, which it loads at run time, and so needs no toolkit.

   gpu-run KERNEL GRID-X GRID-Y GRID-Z BLOCK-X BLOCK-Y BLOCK-Z SHARED-BYTES STEP...

   buffer FILE             memory on the device that holds FILE at the start of each run
   symbol NAME FILE        the same for one of the modules' variables
   watch NAME FILE         a variable that each run starts as the module defines it
   parameter FILE          the bytes of the kernel's next parameter
   pointer BUFFER OFFSET   puts a buffer's address into the last parameter
   module FILE             loads PTX; modules are numbered from 0
   run MODULE              runs the kernel, and prints its milliseconds
   save                    writes each buffer and variable of the last run to its FILE.out
   read NAME FILE          writes one more variable of the last run

   Its own lines of output start with "hotloop:", and the first is the device's name. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FAILED = 1, NO_GPU = 3 };
enum { JIT_ERROR_LOG_BUFFER = 5, JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6, MAX_DYNAMIC_SHARED_SIZE_BYTES = 8 };
enum { DEFAULT_SHARED_BYTES = 48 << 10, MOST_MODULES = 8 };

typedef unsigned long long Address;

static int (*cuInit)(unsigned);
static int (*cuGetErrorName)(int, const char **);
static int (*cuDeviceGet)(int *, int);
static int (*cuDeviceGetName)(char *, int, int);
static int (*cuDevicePrimaryCtxRetain)(void **, int);
static int (*cuCtxSetCurrent)(void *);
static int (*cuModuleLoadDataEx)(void **, const void *, unsigned, int *, void **);
static int (*cuModuleGetFunction)(void **, void *, const char *);
static int (*cuModuleGetGlobal_v2)(Address *, size_t *, void *, const char *);
static int (*cuFuncSetAttribute)(void *, int, int);
static int (*cuMemAlloc_v2)(Address *, size_t);
static int (*cuMemcpyHtoD_v2)(Address, const void *, size_t);
static int (*cuMemcpyDtoH_v2)(void *, Address, size_t);
static int (*cuLaunchKernel)(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *,
                             void **, void **);
static int (*cuEventCreate)(void **, unsigned);
static int (*cuEventRecord)(void *, void *);
static int (*cuEventSynchronize)(void *);
static int (*cuEventElapsedTime)(float *, void *, void *);

struct Memory {
    const char *file, *symbol;
    int watched;
    size_t size;
    /* By module, since each has its own variables. */
    Address address[MOST_MODULES];
    char *start[MOST_MODULES];
};

static int failure = NO_GPU;
static struct Memory *memories;
static void **parameters, *modules[MOST_MODULES], *functions[MOST_MODULES], *started, *ended;
static int memory_count, parameter_count, module_count;
static unsigned shape[7];

static void fail(const char *what, const char *why) {
    fprintf(stderr, "%s %s\n", what, why);
    exit(failure);
}

static void check(int status, const char *function) {
    const char *name = NULL;
    if (status != 0) {
        cuGetErrorName(status, &name);
        fprintf(stderr, "%s gave %s\n", function, name ? name : "an unknown error");
        exit(failure);
    }
}

#define CALL(function, ...) check(function(__VA_ARGS__), #function)
#define FIND(function) \
    if (!(*(void **)&function = dlsym(driver, #function))) fail("the driver has no", #function)

static void *allocate(size_t size) {
    void *memory = calloc(size + 1, 1);
    if (!memory) fail("the host", "is out of memory");
    return memory;
}

/* The text ends in a 0, as PTX must. */
static char *load(const char *name, size_t *size) {
    FILE *file = fopen(name, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0) fail("could not read", name);
    *size = (size_t)ftell(file);
    rewind(file);
    char *bytes = allocate(*size);
    if (fread(bytes, 1, *size, file) != *size) fail("could not read", name);
    fclose(file);
    return bytes;
}

static void save(const char *name, Address address, size_t size) {
    char *bytes = allocate(size);
    if (size > 0) CALL(cuMemcpyDtoH_v2, bytes, address, size);
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) fail("could not write", name);
    free(bytes);
}

static void open_device(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW), *context;
    if (!driver) fail("the driver's libcuda.so.1", "was not found");
    FIND(cuInit);
    FIND(cuGetErrorName);
    FIND(cuDeviceGet);
    FIND(cuDeviceGetName);
    FIND(cuDevicePrimaryCtxRetain);
    FIND(cuCtxSetCurrent);
    FIND(cuModuleLoadDataEx);
    FIND(cuModuleGetFunction);
    FIND(cuModuleGetGlobal_v2);
    FIND(cuFuncSetAttribute);
    FIND(cuMemAlloc_v2);
    FIND(cuMemcpyHtoD_v2);
    FIND(cuMemcpyDtoH_v2);
    FIND(cuLaunchKernel);
    FIND(cuEventCreate);
    FIND(cuEventRecord);
    FIND(cuEventSynchronize);
    FIND(cuEventElapsedTime);
    int device;
    char name[256];
    CALL(cuInit, 0);
    CALL(cuDeviceGet, &device, 0);
    CALL(cuDeviceGetName, name, sizeof name, device);
    CALL(cuDevicePrimaryCtxRetain, &context, device);
    CALL(cuCtxSetCurrent, context);
    CALL(cuEventCreate, &started, 0);
    CALL(cuEventCreate, &ended, 0);
    failure = FAILED;
    printf("hotloop:%s\n", name);
}

static void add_memory(const char *symbol, int watched, const char *file) {
    struct Memory *memory = &memories[memory_count++];
    *memory = (struct Memory){.file = file, .symbol = symbol, .watched = watched};
    memory->start[0] = load(file, &memory->size);
    if (!symbol) CALL(cuMemAlloc_v2, &memory->address[0], memory->size);
}

static void add_module(const char *kernel, const char *file) {
    static char log[4096];
    int options[] = {JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE_BYTES}, number = module_count++;
    void *values[] = {log, (void *)(sizeof log - 1)};
    size_t size;
    if (number >= MOST_MODULES) fail("too many", "modules");
    int status = cuModuleLoadDataEx(&modules[number], load(file, &size), 2, options, values);
    if (status != 0 && log[0]) fail("the driver refused the PTX:", log);
    check(status, "cuModuleLoadDataEx");
    CALL(cuModuleGetFunction, &functions[number], modules[number], kernel);
    if (shape[6] > DEFAULT_SHARED_BYTES) CALL(cuFuncSetAttribute, functions[number], MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)shape[6]);
    for (struct Memory *memory = memories; memory < memories + memory_count; memory++) {
        memory->address[number] = memory->address[0];
        memory->start[number] = memory->start[0];
        if (memory->symbol) CALL(cuModuleGetGlobal_v2, &memory->address[number], &size, modules[number], memory->symbol);
        if (memory->watched && memory->size > 0) {
            memory->start[number] = allocate(memory->size);
            CALL(cuMemcpyDtoH_v2, memory->start[number], memory->address[number], memory->size);
        }
    }
}

static void run(int number) {
    float milliseconds;
    for (struct Memory *memory = memories; memory < memories + memory_count; memory++) {
        if (memory->size > 0) CALL(cuMemcpyHtoD_v2, memory->address[number], memory->start[number], memory->size);
    }
    CALL(cuEventRecord, started, NULL);
    CALL(cuLaunchKernel, functions[number], shape[0], shape[1], shape[2], shape[3], shape[4], shape[5], shape[6], NULL,
         parameters, NULL);
    CALL(cuEventRecord, ended, NULL);
    CALL(cuEventSynchronize, ended);
    CALL(cuEventElapsedTime, &milliseconds, started, ended);
    printf("\nhotloop:%.9g\n", milliseconds);
}

int main(int argc, char **argv) {
    open_device();
    if (argc < 9) fail("too few", "arguments");
    for (int i = 0; i < 7; i++) shape[i] = (unsigned)atoi(argv[i + 2]);
    memories = allocate(argc * sizeof *memories);
    parameters = allocate(argc * sizeof *parameters);
    int last = 0;
    size_t size;
    for (char **word = argv + 9; *word;) {
        const char *step = *word++;
        if (!strcmp(step, "buffer")) {
            add_memory(NULL, 0, *word++);
        } else if (!strcmp(step, "symbol") || !strcmp(step, "watch")) {
            add_memory(word[0], step[0] == 'w', word[1]);
            word += 2;
        } else if (!strcmp(step, "parameter")) {
            parameters[parameter_count++] = load(*word++, &size);
        } else if (!strcmp(step, "pointer")) {
            memcpy((char *)parameters[parameter_count - 1] + atoi(word[1]), memories[atoi(word[0])].address, sizeof(Address));
            word += 2;
        } else if (!strcmp(step, "module")) {
            add_module(argv[1], *word++);
        } else if (!strcmp(step, "run")) {
            run(last = atoi(*word++));
        } else if (!strcmp(step, "save")) {
            for (struct Memory *memory = memories; memory < memories + memory_count; memory++) {
                char name[256];
                snprintf(name, sizeof name, "%s.out", memory->file);
                save(name, memory->address[last], memory->size);
            }
        } else if (!strcmp(step, "read")) {
            Address address;
            CALL(cuModuleGetGlobal_v2, &address, &size, modules[last], word[0]);
            save(word[1], address, size);
            word += 2;
        } else {
            fail("unknown step", step);
        }
    }
    return 0;
}
