// The calls of the runtime API, as declarations only.
#pragma once

extern "C" {
// Clang turns <<<>>> into one of these two, according to its version.
cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);
cudaError_t cudaSetupArgument(const void *, size_t, size_t), cudaLaunch(const void *),
    cudaLaunchKernel(const void *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);

// Errors, versions and the profiler.
const char *cudaGetErrorString(cudaError_t), *cudaGetErrorName(cudaError_t);
cudaError_t cudaGetLastError(), cudaPeekAtLastError(), cudaDriverGetVersion(int *), cudaRuntimeGetVersion(int *),
    cudaProfilerStart(), cudaProfilerStop();

// Devices.
cudaError_t cudaGetDeviceCount(int *), cudaGetDevice(int *), cudaSetDevice(int),
    cudaChooseDevice(int *, const cudaDeviceProp *), cudaGetDeviceProperties(cudaDeviceProp *, int),
    cudaDeviceGetAttribute(int *, cudaDeviceAttr, int), cudaDeviceGetPCIBusId(char *, int, int),
    cudaSetDeviceFlags(unsigned), cudaGetDeviceFlags(unsigned *), cudaDeviceSynchronize(), cudaDeviceReset(),
    cudaDeviceSetLimit(cudaLimit, size_t), cudaDeviceGetLimit(size_t *, cudaLimit),
    cudaDeviceSetCacheConfig(cudaFuncCache), cudaDeviceGetCacheConfig(cudaFuncCache *),
    cudaDeviceSetSharedMemConfig(cudaSharedMemConfig), cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *),
    cudaDeviceCanAccessPeer(int *, int, int), cudaDeviceEnablePeerAccess(int, unsigned),
    cudaDeviceDisablePeerAccess(int), cudaDeviceGetStreamPriorityRange(int *, int *),
    cudaThreadSynchronize(), cudaThreadExit(), cudaThreadSetLimit(cudaLimit, size_t),
    cudaThreadSetCacheConfig(cudaFuncCache);

// Streams, events and captured graphs.
cudaError_t cudaStreamCreate(cudaStream_t *), cudaStreamCreateWithFlags(cudaStream_t *, unsigned),
    cudaStreamCreateWithPriority(cudaStream_t *, unsigned, int), cudaStreamDestroy(cudaStream_t),
    cudaStreamSynchronize(cudaStream_t), cudaStreamQuery(cudaStream_t),
    cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0),
    cudaStreamAddCallback(cudaStream_t, cudaStreamCallback_t, void *, unsigned),
    cudaStreamAttachMemAsync(cudaStream_t, void *, size_t = 0, unsigned = cudaMemAttachSingle),
    cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *),
    cudaEventCreate(cudaEvent_t *, unsigned = 0), cudaEventCreateWithFlags(cudaEvent_t *, unsigned),
    cudaEventDestroy(cudaEvent_t), cudaEventRecord(cudaEvent_t, cudaStream_t = 0), cudaEventQuery(cudaEvent_t),
    cudaEventSynchronize(cudaEvent_t), cudaEventElapsedTime(float *, cudaEvent_t, cudaEvent_t),
    cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode), cudaStreamEndCapture(cudaStream_t, cudaGraph_t *),
    cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t, cudaGraphNode_t * = 0, char * = 0, size_t = 0),
    cudaGraphLaunch(cudaGraphExec_t, cudaStream_t), cudaGraphDestroy(cudaGraph_t),
    cudaGraphExecDestroy(cudaGraphExec_t);

// Memory.
cudaError_t cudaMalloc(void **, size_t), cudaMallocHost(void **, size_t, unsigned = 0),
    cudaMallocManaged(void **, size_t, unsigned = cudaMemAttachGlobal), cudaHostAlloc(void **, size_t, unsigned),
    cudaMallocPitch(void **, size_t *, size_t, size_t), cudaMallocAsync(void **, size_t, cudaStream_t),
    cudaMalloc3D(cudaPitchedPtr *, cudaExtent), cudaFree(void *), cudaFreeHost(void *),
    cudaFreeAsync(void *, cudaStream_t), cudaHostRegister(void *, size_t, unsigned), cudaHostUnregister(void *),
    cudaHostGetDevicePointer(void **, void *, unsigned), cudaMemGetInfo(size_t *, size_t *),
    cudaPointerGetAttributes(cudaPointerAttributes *, const void *),
    cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0),
    cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);

// Copies and fills, each with its Async form.
#define __HOTLOOP_TRANSFER(name, ...) cudaError_t name(__VA_ARGS__), name##Async(__VA_ARGS__, cudaStream_t = 0);
__HOTLOOP_TRANSFER(cudaMemcpy, void *, const void *, size_t, cudaMemcpyKind)
__HOTLOOP_TRANSFER(cudaMemcpyPeer, void *, int, const void *, int, size_t)
__HOTLOOP_TRANSFER(cudaMemcpy2D, void *, size_t, const void *, size_t, size_t, size_t, cudaMemcpyKind)
__HOTLOOP_TRANSFER(cudaMemcpy3D, const cudaMemcpy3DParms *)
__HOTLOOP_TRANSFER(cudaMemcpyToArray, cudaArray_t, size_t, size_t, const void *, size_t, cudaMemcpyKind)
__HOTLOOP_TRANSFER(cudaMemcpyFromArray, void *, cudaArray_const_t, size_t, size_t, size_t, cudaMemcpyKind)
__HOTLOOP_TRANSFER(cudaMemcpy2DToArray, cudaArray_t, size_t, size_t, const void *, size_t, size_t, size_t,
                   cudaMemcpyKind)
__HOTLOOP_TRANSFER(cudaMemcpy2DFromArray, void *, size_t, cudaArray_const_t, size_t, size_t, size_t, size_t,
                   cudaMemcpyKind)
__HOTLOOP_TRANSFER(cudaMemset, void *, int, size_t)
__HOTLOOP_TRANSFER(cudaMemset2D, void *, size_t, int, size_t, size_t)
__HOTLOOP_TRANSFER(cudaMemset3D, cudaPitchedPtr, int, cudaExtent)

// Arrays.
cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int, cudaChannelFormatKind);
cudaExtent make_cudaExtent(size_t, size_t, size_t);
cudaPos make_cudaPos(size_t, size_t, size_t);
cudaPitchedPtr make_cudaPitchedPtr(void *, size_t, size_t, size_t);
cudaError_t cudaMallocArray(cudaArray_t *, const cudaChannelFormatDesc *, size_t, size_t = 0, unsigned = 0),
    cudaMalloc3DArray(cudaArray_t *, const cudaChannelFormatDesc *, cudaExtent, unsigned = 0),
    cudaFreeArray(cudaArray_t), cudaGetChannelDesc(cudaChannelFormatDesc *, cudaArray_const_t);

// Resources shared with a graphics API.
cudaError_t cudaGraphicsMapResources(int, cudaGraphicsResource_t *, cudaStream_t = 0),
    cudaGraphicsUnmapResources(int, cudaGraphicsResource_t *, cudaStream_t = 0),
    cudaGraphicsResourceGetMappedPointer(void **, size_t *, cudaGraphicsResource_t),
    cudaGraphicsSubResourceGetMappedArray(cudaArray_t *, cudaGraphicsResource_t, unsigned, unsigned),
    cudaGraphicsUnregisterResource(cudaGraphicsResource_t);
}

// The C++ forms, which take typed pointers, symbols and kernels. Each has a body, because a template
// that is used with a local type must have one.
#define __HOTLOOP_GENERIC(name, ...) template <class _T> cudaError_t name(__VA_ARGS__) { return cudaSuccess; }
__HOTLOOP_GENERIC(cudaMalloc, _T **, size_t)
__HOTLOOP_GENERIC(cudaMallocHost, _T **, size_t, unsigned = 0)
__HOTLOOP_GENERIC(cudaMallocManaged, _T **, size_t, unsigned = cudaMemAttachGlobal)
__HOTLOOP_GENERIC(cudaMallocPitch, _T **, size_t *, size_t, size_t)
__HOTLOOP_GENERIC(cudaMallocAsync, _T **, size_t, cudaStream_t)
__HOTLOOP_GENERIC(cudaHostAlloc, _T **, size_t, unsigned)
__HOTLOOP_GENERIC(cudaHostGetDevicePointer, _T **, void *, unsigned)
__HOTLOOP_GENERIC(cudaMemcpyToSymbol, const _T &, const void *, size_t, size_t = 0,
                  cudaMemcpyKind = cudaMemcpyHostToDevice)
__HOTLOOP_GENERIC(cudaMemcpyToSymbolAsync, const _T &, const void *, size_t, size_t = 0,
                  cudaMemcpyKind = cudaMemcpyHostToDevice, cudaStream_t = 0)
__HOTLOOP_GENERIC(cudaMemcpyFromSymbol, void *, const _T &, size_t, size_t = 0,
                  cudaMemcpyKind = cudaMemcpyDeviceToHost)
__HOTLOOP_GENERIC(cudaMemcpyFromSymbolAsync, void *, const _T &, size_t, size_t = 0,
                  cudaMemcpyKind = cudaMemcpyDeviceToHost, cudaStream_t = 0)
__HOTLOOP_GENERIC(cudaGetSymbolAddress, void **, const _T &)
__HOTLOOP_GENERIC(cudaGetSymbolSize, size_t *, const _T &)
__HOTLOOP_GENERIC(cudaLaunchKernel, _T *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0)
__HOTLOOP_GENERIC(cudaLaunchCooperativeKernel, _T *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0)
__HOTLOOP_GENERIC(cudaFuncGetAttributes, cudaFuncAttributes *, _T *)
__HOTLOOP_GENERIC(cudaFuncSetAttribute, _T *, cudaFuncAttribute, int)
__HOTLOOP_GENERIC(cudaFuncSetCacheConfig, _T *, cudaFuncCache)
__HOTLOOP_GENERIC(cudaFuncSetSharedMemConfig, _T *, cudaSharedMemConfig)
__HOTLOOP_GENERIC(cudaOccupancyMaxActiveBlocksPerMultiprocessor, int *, _T, int, size_t)
__HOTLOOP_GENERIC(cudaOccupancyMaxPotentialBlockSize, int *, int *, _T, size_t = 0, int = 0)
template <class _T> cudaChannelFormatDesc cudaCreateChannelDesc() { return {}; }
