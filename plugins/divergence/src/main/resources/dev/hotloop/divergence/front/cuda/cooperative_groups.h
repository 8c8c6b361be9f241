// Cooperative groups: the grid, the block, its tiles of up to a warp, and the active lanes of a warp.
#pragma once

extern "C" __device__ void __hotloop_grid_sync();

namespace cooperative_groups {

// A block, or a tile whose size is known only at run time.
class thread_group {
protected:
  unsigned __tile; // Zero for the whole block.
  __HOTLOOP_METHOD static unsigned __blockRank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  __HOTLOOP_METHOD static unsigned __firstLane(unsigned __n) { return __blockRank() & 31 & -__n; }
  __HOTLOOP_METHOD static unsigned __lanes(unsigned __n) { return ~0u >> (32 - __n) << __firstLane(__n); }

public:
  __HOTLOOP_METHOD explicit thread_group(unsigned __n) : __tile(__n) {}
  __HOTLOOP_METHOD unsigned size() const { return __tile ? __tile : blockDim.x * blockDim.y * blockDim.z; }
  __HOTLOOP_METHOD unsigned num_threads() const { return size(); }
  __HOTLOOP_METHOD unsigned thread_rank() const { return __tile ? __blockRank() & (__tile - 1) : __blockRank(); }
  __HOTLOOP_METHOD void sync() const { __tile ? __syncwarp(__lanes(__tile)) : __syncthreads(); }
};

struct thread_block : thread_group {
  __HOTLOOP_METHOD thread_block() : thread_group(0) {}
  __HOTLOOP_METHOD static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  __HOTLOOP_METHOD static unsigned thread_rank() { return __blockRank(); }
  __HOTLOOP_METHOD static void sync() { __syncthreads(); }
  __HOTLOOP_METHOD static dim3 group_index() { return blockIdx; }
  __HOTLOOP_METHOD static dim3 thread_index() { return threadIdx; }
  __HOTLOOP_METHOD static dim3 group_dim() { return blockDim; }
  __HOTLOOP_METHOD static dim3 dim_threads() { return blockDim; }
};

template <unsigned _N, class _Parent = void> class thread_block_tile : public thread_group {
  static_assert(_N >= 1 && _N <= 32 && (_N & (_N - 1)) == 0, "a tile has 1, 2, 4, 8, 16 or 32 threads");
  unsigned __rank, __count;

public:
  __HOTLOOP_METHOD thread_block_tile(unsigned __r, unsigned __c) : thread_group(_N), __rank(__r), __count(__c) {}
  template <class _P> __HOTLOOP_METHOD thread_block_tile(const thread_block_tile<_N, _P> &__t)
      : thread_block_tile(__t.meta_group_rank(), __t.meta_group_size()) {}
  __HOTLOOP_METHOD static constexpr unsigned size() { return _N; }
  __HOTLOOP_METHOD static constexpr unsigned num_threads() { return _N; }
  __HOTLOOP_METHOD static unsigned thread_rank() { return __blockRank() & (_N - 1); }
  __HOTLOOP_METHOD static void sync() { __syncwarp(__lanes(_N)); }
  __HOTLOOP_METHOD unsigned meta_group_rank() const { return __rank; }
  __HOTLOOP_METHOD unsigned meta_group_size() const { return __count; }
  __HOTLOOP_METHOD int any(int __p) const { return __any_sync(__lanes(_N), __p); }
  __HOTLOOP_METHOD int all(int __p) const { return __all_sync(__lanes(_N), __p); }
  __HOTLOOP_METHOD unsigned ballot(int __p) const {
    return (__ballot_sync(__lanes(_N), __p) & __lanes(_N)) >> __firstLane(_N);
  }
#define __HOTLOOP_TILE_SHUFFLE(name) \
  template <class _T> __HOTLOOP_METHOD _T name(_T __v, int __lane) const { \
    return __##name##_sync(__lanes(_N), __v, __lane, _N); \
  }
  __HOTLOOP_TILE_SHUFFLE(shfl) __HOTLOOP_TILE_SHUFFLE(shfl_up)
  __HOTLOOP_TILE_SHUFFLE(shfl_down) __HOTLOOP_TILE_SHUFFLE(shfl_xor)
};

struct grid_group {
  __HOTLOOP_METHOD static bool is_valid() { return true; }
  __HOTLOOP_METHOD static dim3 group_dim() { return gridDim; }
  __HOTLOOP_METHOD static dim3 dim_blocks() { return gridDim; }
  __HOTLOOP_METHOD static dim3 block_index() { return blockIdx; }
  __HOTLOOP_METHOD static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  __HOTLOOP_METHOD static unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  __HOTLOOP_METHOD static unsigned long long size() { return num_blocks() * thread_block::size(); }
  __HOTLOOP_METHOD static unsigned long long num_threads() { return size(); }
  __HOTLOOP_METHOD static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  // The block's barrier lets the analysis see where it is unsafe.
  __HOTLOOP_METHOD static void sync() { __syncthreads(), __hotloop_grid_sync(); }
};

class coalesced_group {
  unsigned __mask;
  // The lane with that many members below it.
  __HOTLOOP_METHOD unsigned __laneOf(unsigned __rank) const {
    unsigned __lane = 0;
#pragma unroll
    for (unsigned __step = 16; __step; __step /= 2)
      __lane += __popc(__mask & ((1u << (__lane + __step)) - 1)) <= __rank ? __step : 0;
    return __lane;
  }

public:
  __HOTLOOP_METHOD explicit coalesced_group(unsigned __lanes) : __mask(__lanes) {}
  __HOTLOOP_METHOD unsigned size() const { return __popc(__mask); }
  __HOTLOOP_METHOD unsigned num_threads() const { return size(); }
  __HOTLOOP_METHOD unsigned thread_rank() const { return __popc(__mask & __nvvm_read_ptx_sreg_lanemask_lt()); }
  __HOTLOOP_METHOD static unsigned meta_group_rank() { return 0; }
  __HOTLOOP_METHOD static unsigned meta_group_size() { return 1; }
  __HOTLOOP_METHOD void sync() const { __syncwarp(__mask); }
  __HOTLOOP_METHOD int any(int __p) const { return __any_sync(__mask, __p); }
  __HOTLOOP_METHOD int all(int __p) const { return __all_sync(__mask, __p); }
  __HOTLOOP_METHOD unsigned ballot(int __p) const {
    unsigned __lanes = __ballot_sync(__mask, __p), __ranks = 0;
#pragma unroll
    for (int __lane = 31; __lane >= 0; __lane--) {
      unsigned __member = __mask >> __lane & 1;
      __ranks = __ranks << __member | (__lanes >> __lane & __member);
    }
    return __ranks;
  }
  template <class _T> __HOTLOOP_METHOD _T shfl(_T __v, unsigned __rank) const {
    return __shfl_sync(__mask, __v, __laneOf(__rank));
  }
  template <class _T> __HOTLOOP_METHOD _T shfl_down(_T __v, unsigned __by) const {
    unsigned __own = thread_rank(), __other = __own + __by;
    return shfl(__v, __other < size() ? __other : __own);
  }
  template <class _T> __HOTLOOP_METHOD _T shfl_up(_T __v, unsigned __by) const {
    unsigned __own = thread_rank(), __other = __own - __by;
    return shfl(__v, __by <= __own ? __other : __own);
  }
};

__HOTLOOP_DEVICE grid_group this_grid() { return {}; }
__HOTLOOP_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
__HOTLOOP_DEVICE thread_block this_thread_block() { return {}; }
__HOTLOOP_DEVICE thread_group tiled_partition(const thread_group &, unsigned __n) { return thread_group(__n); }
template <unsigned _N, class _G> __HOTLOOP_DEVICE thread_block_tile<_N, _G> tiled_partition(const _G &__g) {
  return {__g.thread_rank() / _N, (__g.size() + _N - 1) / _N};
}
template <class _G> __HOTLOOP_DEVICE void sync(const _G &__g) { __g.sync(); }

} // namespace cooperative_groups
