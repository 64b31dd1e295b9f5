// What threads do together: barriers, SIMD groups and quads, and a fragment's derivatives.

// The value of a kernel's parameter, for the caller that ../compile.c writes.
template <typename T> T __built_in(uint which) {
    if constexpr (__is_integral(T)) {
        return metal_host_built_in(which, 0);
    } else {
        __RETURN_LANES(T, metal_host_built_in(which, i));
    }
}

namespace metal {

enum class mem_flags { mem_none = 0, mem_device = 1, mem_threadgroup = 2, mem_texture = 4 };
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }

inline void threadgroup_barrier(mem_flags) { metal_host_barrier(); }
void simdgroup_barrier(mem_flags);

enum thread_scope {
    thread_scope_thread,
    thread_scope_simdgroup,
    thread_scope_threadgroup,
    thread_scope_device
};
// Only a fence may ask for this order.
enum __fence_order { memory_order_seq_cst };
inline void atomic_thread_fence(mem_flags, __fence_order, thread_scope = thread_scope_device) {}

template <typename Bits> struct __vote {
    typedef Bits vote_t;
    explicit __vote(vote_t = 0);
    explicit operator vote_t() const;
    bool all() const;
    bool any() const;
};
typedef __vote<ulong> simd_vote;
typedef __vote<ushort> quad_vote;

// Threads exchange neither booleans nor 64-bit integers.
template <typename T> constexpr bool __is_exchanged = __is_arithmetic(T) && !__is_same(T, bool) &&
                                                      sizeof(T) <= 4;
template <typename T, int N> constexpr bool __is_exchanged<vec<T, N>> = __is_exchanged<T>;
template <typename T, int N> constexpr bool __is_exchanged<packed_vec<T, N>> = __is_exchanged<T>;
template <typename T> using __number = enable_if_t<__is_exchanged<T>, T>;
template <typename T> using __integer = decltype(~T(), __number<T>());

#define __GROUP(group)                                                        \
    bool group##_all(bool);                                                   \
    bool group##_any(bool);                                                   \
    bool group##_is_first();                                                  \
    bool group##_is_helper_thread();                                          \
    group##_vote group##_ballot(bool);                                        \
    group##_vote group##_active_threads_mask();                               \
    template <typename T> __number<T> group##_broadcast(T, ushort);           \
    template <typename T> __number<T> group##_broadcast_first(T);             \
    template <typename T> __number<T> group##_shuffle(T, ushort);             \
    template <typename T> __number<T> group##_shuffle_xor(T, ushort);         \
    template <typename T> __number<T> group##_shuffle_up(T, ushort);          \
    template <typename T> __number<T> group##_shuffle_down(T, ushort);        \
    template <typename T> __number<T> group##_shuffle_rotate_up(T, ushort);   \
    template <typename T> __number<T> group##_shuffle_rotate_down(T, ushort); \
    template <typename T> __number<T> group##_sum(T);                         \
    template <typename T> __number<T> group##_product(T);                     \
    template <typename T> __number<T> group##_min(T);                         \
    template <typename T> __number<T> group##_max(T);                         \
    template <typename T> __integer<T> group##_and(T);                        \
    template <typename T> __integer<T> group##_or(T);                         \
    template <typename T> __integer<T> group##_xor(T);                        \
    template <typename T> __number<T> group##_prefix_inclusive_sum(T);        \
    template <typename T> __number<T> group##_prefix_exclusive_sum(T);        \
    template <typename T> __number<T> group##_prefix_inclusive_product(T);    \
    template <typename T> __number<T> group##_prefix_exclusive_product(T);
__GROUP(simd)
__GROUP(quad)

#define __DERIVATIVES(N, T) \
    T##N dfdx(T##N);        \
    T##N dfdy(T##N);        \
    T##N fwidth(T##N);
__DERIVATIVES(, half)
__DERIVATIVES(, float)
__SIZES(__DERIVATIVES, half)
__SIZES(__DERIVATIVES, float)

void discard_fragment();
uint get_num_samples();
float2 get_sample_position(uint);

namespace interpolation {
struct perspective;
struct no_perspective;
} // namespace interpolation
template <typename T, typename Perspective> struct interpolant {
    T interpolate_at_center() const;
    T interpolate_at_centroid() const;
    T interpolate_at_sample(uint) const;
    T interpolate_at_offset(float2) const;
};

} // namespace metal
