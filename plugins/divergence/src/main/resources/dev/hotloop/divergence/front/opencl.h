/* OpenCL's work-item functions in terms of NVIDIA's registers, so that the optimiser knows their
   ranges, and the PTX of a plain kernel needs no library. */
#define __HOTLOOP_INLINE static inline __attribute__((overloadable, always_inline, nodebug))
#define __HOTLOOP_BY_DIMENSION(name, reg, beyond)                \
    __HOTLOOP_INLINE size_t name(uint __dimension) {             \
        return __dimension == 0   ? __nvvm_read_ptx_sreg_##reg##_x() \
               : __dimension == 1 ? __nvvm_read_ptx_sreg_##reg##_y() \
               : __dimension == 2 ? __nvvm_read_ptx_sreg_##reg##_z() \
                                  : beyond;                      \
    }

__HOTLOOP_BY_DIMENSION(get_local_id, tid, 0)
__HOTLOOP_BY_DIMENSION(get_group_id, ctaid, 0)
__HOTLOOP_BY_DIMENSION(get_local_size, ntid, 1)
__HOTLOOP_BY_DIMENSION(get_num_groups, nctaid, 1)

__HOTLOOP_INLINE size_t get_global_offset(uint __dimension) { return 0; }

__HOTLOOP_INLINE size_t get_global_id(uint __dimension) {
    return get_group_id(__dimension) * get_local_size(__dimension) + get_local_id(__dimension);
}

__HOTLOOP_INLINE size_t get_global_size(uint __dimension) {
    return get_num_groups(__dimension) * get_local_size(__dimension);
}

__HOTLOOP_INLINE void barrier(cl_mem_fence_flags __flags) { __syncthreads(); }

#undef __HOTLOOP_BY_DIMENSION
#undef __HOTLOOP_INLINE
