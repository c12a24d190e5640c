// ClearSpeed's Cn as a C++17 library. docs/port-library.md is the reference.
#pragma once

#define LOCKSTEP_HAS_LARGE_ARRAY false
#define LOCKSTEP_PARALLEL poly
#define LOCKSTEP_PARALLEL_WORD "poly"
#define LOCKSTEP_UNIFORM_WORD "mono"

#include <lockstep/port/uniform_copies.h>
#include <lockstep/port/uniform_math.h>
// Those come before anything that may include <math.h> or <string.h>.
#include <lockstep/port/collectives.h>
#include <lockstep/port/fusable.h>
#include <lockstep/port/fused.h>
#include <lockstep/port/host_symbols.h>
#include <lockstep/port/members.h>
#include <lockstep/port/parallel_c.h>
#include <lockstep/port/remote.h>

#define __STDCN__ 1  // NOLINT(bugprone-reserved-identifier)

namespace lockstep::cn {

/// Is initialised before any variable that follows the #include.
inline const bool kMachineIsStarted = port::start({runtime::Model::kCsx600, 96, 1});

template <class T>
using poly = port::parallel<T>;

/// Names a struct before its list of values, as in `mono<struct point>{1, 2}`.
template <class T>
using mono = T;

/// `poly T` for a typedef that may be an array.
template <class T>
using poly_of = port::Parallel<T>;

template <class T, class E>
LOCKSTEP_INLINE auto poly_cast(E&& value) {
  return port::parallel_cast<T>(static_cast<E&&>(value));
}

// The enable state.

LOCKSTEP_INLINE auto get_penum() { return poly_cast<short>(port::kPeNumber); }
inline int get_num_pes() { return port::machine.shape.count; }

template <class C>
int all(const C& condition) {
  return port::holds_on_all(condition);
}
template <class C>
int any(const C& condition) {
  return !port::holds_on_all(!condition);
}
inline int all_enabled() {
  return __builtin_memchr(port::machine.active, 0, get_num_pes()) == nullptr;
}

// Communication.

/// Each PE gets the value of the PE `kStep` places above it.
template <int kStep, bool kIsCircular>
struct Swazzle {
  template <class E>
  LOCKSTEP_INLINE auto operator()(E&& operand) const {
    auto&& fetched = port::detail::remote(port::Ring<kStep>(), static_cast<E&&>(operand));
    using T = port::detail::TypeOf<decltype(fetched)>;
    const int end = kIsCircular ? -1 : kStep < 0 ? 0 : get_num_pes() - 1;
    const auto value = poly_cast<T>(port::select(port::kPeNumber == end, 0, fetched));
    if constexpr (port::kIsDeferred<E>) {
      return poly<T>(value);
    } else {
      return value;
    }
  }
};

inline constexpr Swazzle<-1, false> swazzle_up;
inline constexpr Swazzle<1, false> swazzle_down;
inline constexpr Swazzle<-1, true> circular_swazzle_up;
inline constexpr Swazzle<1, true> circular_swazzle_down;

inline constexpr port::Reduce<port::Combine::kAdd, void> cs_reduce_sum;
inline constexpr port::Reduce<port::Combine::kMin, void> cs_reduce_min;
inline constexpr port::Reduce<port::Combine::kMax, void> cs_reduce_max;

// Transfers, which are complete when they return.

inline void sem_sig(int semaphore) { runtime::sem_sig(port::context(), semaphore); }
inline void sem_wait(int semaphore) { runtime::sem_wait(port::context(), semaphore); }
inline void dcache_flush() {}

template <bool kToPe>
struct Transfer {
  template <class To, class From>
  void operator()(const To& to, const From& from, port::UnsignedLong bytes) const {
    using Element = port::Own<std::remove_pointer_t<port::detail::TypeOf<To>>>;
    constexpr int kGrain = alignof(std::conditional_t<std::is_void_v<Element>, int, Element>);
    port::copy_blocks(port::detail::block_at(kToPe, to), port::detail::block_at(!kToPe, from),
                      bytes, HWY_MIN(kGrain, 8));
    port::cells::end_statement();
  }

  template <class To, class From>
  void operator()(const To& to, const From& from, port::UnsignedLong bytes, int stride) const {
    const auto apart = port::kPeNumber * stride;
    if constexpr (kToPe) (*this)(to, poly_cast<char*>(from) + apart, bytes);
    if constexpr (!kToPe) (*this)(poly_cast<char*>(to) + apart, from, bytes);
  }
};

template <bool kToPe>
struct AsynchronousTransfer {
  template <class... Arguments>
  void operator()(int semaphore, const Arguments&... arguments) const {
    Transfer<kToPe>()(arguments...);
    sem_sig(semaphore);
  }
};

inline constexpr Transfer<true> memcpym2p, memcpym2p_strided;
inline constexpr Transfer<false> memcpyp2m, memcpyp2m_strided;
inline constexpr AsynchronousTransfer<true> async_memcpym2p, async_memcpym2p_strided;
inline constexpr AsynchronousTransfer<false> async_memcpyp2m, async_memcpyp2m_strided;

// The host.

using port::await_host;

template <class T>
port::Symbol host_symbol(const char* name, T& variable) {
  using Element = std::remove_all_extents_t<T>;
  static_assert(!port::kIsInPe<T>, "a host can reach mono variables only");
  constexpr bool kHoldsPointers =
      std::is_pointer_v<Element> && !port::kIsInPe<std::remove_pointer_t<Element>>;
  return {name, __builtin_addressof(variable), sizeof variable, kHoldsPointers};
}

// The parallel C library.

#define LOCKSTEP_NAME(name) name##p
#define LOCKSTEP_FLOAT_NAME(name) name##fp
#define LOCKSTEP_REAL void
LOCKSTEP_PARALLEL_C

// Debugging.

inline unsigned get_cycles() { return runtime::get_cycles(port::context()); }

inline void dprint_mono_memory_raw(const void* block, int bytes) {
  runtime::dump_mono_memory(port::context(), runtime::address(block), bytes);
}

template <class Pointer>
void dprint_poly_memory_raw(const Pointer& block, int bytes) {
  const port::Stage stage;
  const std::uint32_t* copy =
      port::Stage::copy_in(port::detail::block_at(true, block), port::detail::plane_as<int>(bytes));
  runtime::dump_poly_memory(port::context(), copy, bytes);
  port::cells::end_statement();
}

// The streams of frontends/library/bodies/random.inc, each of which is the generator of drand48.

using cs_rand48_stream = poly<unsigned long long>*;

template <class State, class Seed>
void start_rand48(poly<State>* state, const Seed& seed) {
  *state = poly_cast<State>(port::Random<>::own_word(seed)) << 16 | 0x330E;
}

template <class State>
poly<long long> next_rand48(poly<State>* state) {
  return *state = (*state * 0x5DEECE66DULL + 11) & ((1ULL << 48) - 1);
}

template <class State>
poly<double> cs_drand48(poly<State>* stream) {
  return next_rand48(stream) * (1.0 / (1LL << 48));
}

template <class State>
poly<float> cs_frand48(poly<State>* stream) {
  return poly_cast<int>(next_rand48(stream) >> 24) * (1.0F / (1 << 24));
}

template <class State>
poly<double> cs_dgaussian(poly<State>* stream) {
  const poly<double> radius = sqrtp(-2 * logp(1 - cs_drand48(stream)));
  return radius * cosp(6.283185307179586 * cs_drand48(stream));
}

template <class State>
poly<float> cs_fgaussian(poly<State>* stream) {
  return cs_dgaussian(stream);
}

}  // namespace lockstep::cn

/// Lists mono variables that a host may ask for by name. It stands at file scope.
#define HOST_SYMBOLS(...)                \
  LOCKSTEP_HOST_SYMBOLS(__VA_ARGS__, ) = \
      ::lockstep::port::add_host_symbols({LOCKSTEP_EACH(LOCKSTEP_HOST_SYMBOL, __VA_ARGS__)})
#define LOCKSTEP_HOST_SYMBOLS(first, ...) \
  [[maybe_unused]] static const bool lockstep_symbols_##first
#define LOCKSTEP_HOST_SYMBOL(name) ::lockstep::cn::host_symbol(#name, name),

#define CS_DECLARE_RNG_STREAM(generator, stream, state) \
  ::lockstep::cn::cs_##generator##_stream stream;       \
  ::lockstep::cn::poly<unsigned long long> state;
#define cs_init_rng_multiseed(generator, stream, state, seed) \
  ::lockstep::cn::start_##generator(*(stream) = (state), seed)

#define dprint_mono(kind, value) LOCKSTEP_DPRINT_##kind(printf, ::lockstep::port::saturated, value)
#define dprint_poly(kind, value) \
  LOCKSTEP_DPRINT_##kind(::lockstep::cn::printfp, ::lockstep::cn::poly_cast, value)
#define LOCKSTEP_DPRINT_CHAR(print, cast, value) ((void)print("%d\n", cast<char>(value)))
#define LOCKSTEP_DPRINT_SHORT(print, cast, value) ((void)print("%d\n", cast<short>(value)))
#define LOCKSTEP_DPRINT_INT(print, cast, value) ((void)print("%d\n", cast<int>(value)))
#define LOCKSTEP_DPRINT_LONG(print, cast, value) \
  ((void)print("%lld\n", cast<long long>(cast<::lockstep::port::Long>(value))))
#define LOCKSTEP_DPRINT_FLOAT(print, cast, value) ((void)print("%f\n", cast<float>(value)))
#define LOCKSTEP_DPRINT_DOUBLE(print, cast, value) ((void)print("%f\n", cast<double>(value)))

// The statements that only Cn has.

#define masked_switch(...)                                                                         \
  LOCKSTEP_WITH(auto lockstep_switch = lockstep_scope.new_scope(::lockstep::port::Level::kSwitch)) \
  switch (__VA_ARGS__)

/// Stands before the body of a mono loop that PEs continue but never leave.
#define masked_turn LOCKSTEP_WITH(auto lockstep_loop = lockstep_scope.new_loop())

/// Stands before a masked loop, and names it for the two jumps below.
#define named_loop(name) \
  LOCKSTEP_WITH(auto* lockstep_around_##name = ::lockstep::port::Level::current())
#define masked_break_of(name) ::lockstep::port::Level::just_inside(lockstep_around_##name).leave()
#define masked_continue_of(name) ::lockstep::port::Level::just_inside(lockstep_around_##name).wait()
