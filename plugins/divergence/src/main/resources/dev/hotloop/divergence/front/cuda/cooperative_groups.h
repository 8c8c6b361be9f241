// Cooperative groups within one block: the block itself and its tiles of up to a warp.
#pragma once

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

__HOTLOOP_DEVICE thread_block this_thread_block() { return {}; }
__HOTLOOP_DEVICE thread_group tiled_partition(const thread_group &, unsigned __n) { return thread_group(__n); }
template <unsigned _N, class _G> __HOTLOOP_DEVICE thread_block_tile<_N, _G> tiled_partition(const _G &__g) {
  return {__g.thread_rank() / _N, (__g.size() + _N - 1) / _N};
}
template <class _G> __HOTLOOP_DEVICE void sync(const _G &__g) { __g.sync(); }

} // namespace cooperative_groups
