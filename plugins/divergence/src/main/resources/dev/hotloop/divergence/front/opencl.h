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

__HOTLOOP_INLINE size_t __hotloop_local_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

/* Before 2.0 these names are free for a program's own functions. */
#if __OPENCL_C_VERSION__ >= 200
__HOTLOOP_INLINE size_t get_local_linear_id(void) { return __hotloop_local_rank(); }

__HOTLOOP_INLINE size_t get_global_linear_id(void) {
    return (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
}
#endif

/* The work-items share a copy and make it at once, so to wait for it is to wait for each other.
   A macro serves every type of element. */
__HOTLOOP_INLINE event_t __hotloop_event(event_t __event) { return __event; }
__HOTLOOP_INLINE bool __hotloop_gathers(__local void *__to) { return true; }
__HOTLOOP_INLINE bool __hotloop_gathers(__global void *__to) { return false; }
#define async_work_group_strided_copy(to, from, count, stride, event) ({ \
    __auto_type __to = (to); \
    __auto_type __from = (from); \
    size_t __count = (count), __stride = (stride); \
    size_t __items = get_local_size(0) * get_local_size(1) * get_local_size(2); \
    _Pragma("nounroll") for (size_t __i = __hotloop_local_rank(); __i < __count; __i += __items) \
        __to[__hotloop_gathers(__to) ? __i : __i * __stride] = __from[__hotloop_gathers(__to) ? __i * __stride : __i]; \
    __hotloop_event(event); \
})
#define async_work_group_copy(to, from, count, event) async_work_group_strided_copy(to, from, count, 1, event)
#define wait_group_events(count, events) ((void)(count), (void)(events), __syncthreads())

#undef __HOTLOOP_BY_DIMENSION
#undef __HOTLOOP_INLINE
