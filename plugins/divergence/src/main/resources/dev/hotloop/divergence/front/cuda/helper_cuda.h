// What host code commonly uses of the helpers that come with NVIDIA's samples. Host code is only
// parsed, so declarations will do. A project's own copy, found through -I, goes first.
#pragma once
#include <helper_functions.h>

#define checkCudaErrors(call) ((void)(call))
#define getLastCudaError(message) ((void)(message))
#define printLastCudaError(message) ((void)(message))

int findCudaDevice(int argc, const char **argv);
int gpuDeviceInit(int device);
int gpuGetMaxGflopsDeviceId();
bool checkCudaCapabilities(int major, int minor);
