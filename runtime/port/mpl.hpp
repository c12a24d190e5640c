// MasPar's MPL as a C++17 library. docs/port-library.md is the reference.
#pragma once

#define LOCKSTEP_HAS_LARGE_ARRAY true
#define LOCKSTEP_PARALLEL plural
#define LOCKSTEP_PARALLEL_WORD "plural"
#define LOCKSTEP_UNIFORM_WORD "singular"

#include <lockstep/port/uniform_copies.h>
#include <lockstep/port/uniform_math.h>
// Those come before anything that may include <math.h> or <string.h>.
#include <lockstep/port/collectives.h>
#include <lockstep/port/fusable.h>
#include <lockstep/port/fused.h>
#include <lockstep/port/members.h>
#include <lockstep/port/parallel_c.h>
#include <lockstep/port/single_pe.h>
#include <lockstep/port/visible.h>

#define _MPL 1        // NOLINT(bugprone-reserved-identifier)
#define __STDMPL__ 1  // NOLINT(bugprone-reserved-identifier)
#define __maspar 1    // NOLINT(bugprone-reserved-identifier)

namespace lockstep::mpl {

/// Is initialised before any variable that follows the #include.
inline const bool kMachineIsStarted =
    port::start({runtime::Model::kMp2, 128, 128}) && port::share_pe_memory();

template <class T>
using plural = port::parallel<T>;

/// Names a struct before its list of values, as in `singular<struct point>{1, 2}`.
template <class T>
using singular = T;

/// `plural T` for any typedef, which may be an array or plural already.
template <class T>
using plural_of = port::Parallel<T>;

template <class T, class E>
LOCKSTEP_INLINE auto plural_cast(E&& value) {
  return port::parallel_cast<T>(static_cast<E&&>(value));
}

inline const int& nproc = port::machine.shape.count;
inline const int& nxproc = port::machine.shape.columns;
inline const int& nyproc = port::machine.shape.rows;
inline const int& lnproc = port::machine.shape.log_count;
inline const int& lnxproc = port::machine.shape.log_columns;
inline const int& lnyproc = port::machine.shape.log_rows;
inline constexpr auto iproc = port::kPeNumber;
inline constexpr port::Value<port::Position<port::Coordinate::kColumn>> ixproc{};
inline constexpr port::Value<port::Position<port::Coordinate::kRow>> iyproc{};

// Communication.

#define LOCKSTEP_XNET(direction, east, south)                                 \
  template <class E>                                                          \
  LOCKSTEP_INLINE auto xnet##direction(int distance, E&& operand) {           \
    return port::detail::remote(port::Xnet<east, south, false>{{}, distance}, \
                                static_cast<E&&>(operand));                   \
  }                                                                           \
  template <class E>                                                          \
  LOCKSTEP_INLINE auto xnetp##direction(int distance, E&& operand) {          \
    return xnet##direction(distance, static_cast<E&&>(operand));              \
  }                                                                           \
  template <class E>                                                          \
  LOCKSTEP_INLINE auto xnetc##direction(int distance, E&& operand) {          \
    return port::detail::remote(port::Xnet<east, south, true>{{}, distance},  \
                                static_cast<E&&>(operand));                   \
  }
LOCKSTEP_XNET(N, 0, -1)
LOCKSTEP_XNET(NE, 1, -1)
LOCKSTEP_XNET(E, 1, 0)
LOCKSTEP_XNET(SE, 1, 1)
LOCKSTEP_XNET(S, 0, 1)
LOCKSTEP_XNET(SW, -1, 1)
LOCKSTEP_XNET(W, -1, 0)
LOCKSTEP_XNET(NW, -1, -1)
#undef LOCKSTEP_XNET

template <class To, class E>
LOCKSTEP_INLINE auto router(To&& pe, E&& operand) {
  return port::detail::remote(
      port::Router<port::detail::NodeFor<To>>{{{}, port::detail::node_of(static_cast<To&&>(pe))}},
      static_cast<E&&>(operand));
}

template <class E>
auto proc(int pe, E&& operand) {
  if constexpr (!port::kIsDeferred<E>) port::detail::require_not_computed<E>();
  return port::detail::read_one(port::detail::pe_number(pe), operand);
}
template <class E>
auto proc(int row, int column, E&& operand) {
  return proc(port::detail::pe_number(row, column), static_cast<E&&>(operand));
}

template <class Target>
port::OnePeObject<std::remove_reference_t<Target>> to_proc(int pe, Target&& target) {
  return {port::detail::pe_number(pe), target};
}
template <class Target>
port::OnePeObject<std::remove_reference_t<Target>> to_proc(int row, int column, Target&& target) {
  return {port::detail::pe_number(row, column), target};
}

template <class E>
LOCKSTEP_INLINE auto globalor(const E& value) {
  return port::Reduce<port::Combine::kOr, port::Promoted<port::detail::TypeOf<E>>>()(value);
}

template <bool kSends>
struct RouterBlock {
  template <class Pe, class From, class To>
  void operator()(const Pe& pe, const From& from, const To& to, int bytes) const {
    port::Block source = port::detail::block_at(true, from);
    port::Block target = port::detail::block_at(true, to);
    const auto number = plural_cast<int>(pe) & (nproc - 1);
    (kSends ? target : source).owner = port::detail::plane_as<int>(number);
    port::copy_blocks(target, source, bytes);
    port::cells::end_statement();
  }
};

template <bool kSends>
struct XnetBlock {
  template <class From, class To>
  void operator()(int north, int east, const From& from, const To& to, int bytes) const {
    const port::OtherPe<port::Torus> other{{{}, {{}, east, -north}}};
    RouterBlock<kSends>()(port::detail::value_of(other), from, to, bytes);
  }
};

inline constexpr XnetBlock<false> ss_xfetch, sp_xfetch, ps_xfetch, pp_xfetch;
inline constexpr XnetBlock<true> ss_xsend, sp_xsend, ps_xsend, pp_xsend;
inline constexpr RouterBlock<false> ss_rfetch, sp_rfetch, ps_rfetch, pp_rfetch;
inline constexpr RouterBlock<true> ss_rsend, sp_rsend, ps_rsend, pp_rsend;

// Across the active PEs.

#define LOCKSTEP_COMBINING(name, op, suffix, T)                             \
  inline constexpr port::Reduce<port::Combine::op, T> reduce##name##suffix; \
  inline constexpr port::Scan<port::Combine::op, T> scan##name##suffix;     \
  inline constexpr port::SendWith<port::Combine::op, T> sendwith##name##suffix;
#define LOCKSTEP_OF_NUMBERS(suffix, T)          \
  LOCKSTEP_COMBINING(Add, kAdd, suffix, T)      \
  LOCKSTEP_COMBINING(Mul, kMultiply, suffix, T) \
  LOCKSTEP_COMBINING(Min, kMin, suffix, T)      \
  LOCKSTEP_COMBINING(Max, kMax, suffix, T)      \
  inline constexpr port::Rank<T> rank##suffix;  \
  inline constexpr port::Sort<T> psort##suffix;
#define LOCKSTEP_OF_INTEGERS(suffix, T)    \
  LOCKSTEP_OF_NUMBERS(suffix, T)           \
  LOCKSTEP_COMBINING(And, kAnd, suffix, T) \
  LOCKSTEP_COMBINING(Or, kOr, suffix, T)
LOCKSTEP_OF_INTEGERS(8, char)
LOCKSTEP_OF_INTEGERS(8u, unsigned char)
LOCKSTEP_OF_INTEGERS(16, short)
LOCKSTEP_OF_INTEGERS(16u, unsigned short)
LOCKSTEP_OF_INTEGERS(32, int)
LOCKSTEP_OF_INTEGERS(32u, unsigned)
LOCKSTEP_OF_INTEGERS(64, long long)
LOCKSTEP_OF_INTEGERS(64u, unsigned long long)
LOCKSTEP_OF_NUMBERS(f, float)
LOCKSTEP_OF_NUMBERS(d, double)
#undef LOCKSTEP_COMBINING
#undef LOCKSTEP_OF_NUMBERS
#undef LOCKSTEP_OF_INTEGERS

using port::enumerate;
inline constexpr port::Connected connected;
inline int selectFirst() { return port::select_first(); }
inline int selectOne() { return port::select_first(); }

// The parallel C library.

#define LOCKSTEP_NAME(name) p_##name
#define LOCKSTEP_FLOAT_NAME(name) fp_##name
#define LOCKSTEP_REAL double
LOCKSTEP_PARALLEL_C

#define LOCKSTEP_SINGULAR_FLOAT(name, ...) inline constexpr auto& f_##name = ::name##f;
LOCKSTEP_PARALLEL_MATH(LOCKSTEP_SINGULAR_FLOAT)
#undef LOCKSTEP_SINGULAR_FLOAT

// Memory, files and time.

inline void* p_malloc(size_t bytes) { return port::pe_calloc(1, bytes); }
inline void* p_calloc(size_t count, size_t size) { return port::pe_calloc(count, size); }
inline void* p_realloc(void* block, size_t bytes) { return port::pe_realloc(block, bytes); }
inline void p_free(void* block) { port::pe_free(block); }

template <class Pointer, class Size>
plural<int> p_read(int descriptor, const Pointer& block, const Size& size) {
  const port::Stage stage;
  return port::detail::computed<int>([&](int* moved) {
    const port::Block to = port::detail::block_at(true, block);
    const int* bytes = port::detail::plane_as<int>(size);
    const std::uint32_t* copy = port::Stage::copy_in(to, bytes);
    runtime::read_blocks(port::context(), moved, descriptor, copy, bytes);
    port::Stage::copy_out(to, copy, moved);
  });
}

template <class Pointer, class Size>
plural<int> p_write(int descriptor, const Pointer& block, const Size& size) {
  const port::Stage stage;
  return port::detail::computed<int>([&](int* moved) {
    const port::Block from = port::detail::block_at(!port::detail::kIsUniformText<Pointer>, block);
    const int* bytes = port::detail::plane_as<int>(size);
    runtime::write_blocks(port::context(), moved, descriptor, port::Stage::copy_in(from, bytes),
                          bytes);
  });
}

inline void dpuTimerStart() { runtime::start_timer(port::context()); }
inline double dpuTimerElapsed() { return runtime::read_timer(port::context()); }

// The front end.

template <class Callee, class... Arguments>
int callRequest(Callee function, int /*bytes*/, Arguments... arguments) {
  return port::request(function, arguments...);
}

inline int copyIn(const void* from, void* to, int bytes) {
  return runtime::copy_in(port::context(), runtime::address(from), runtime::address(to), bytes);
}
inline int copyOut(const void* from, void* to, int bytes) {
  return runtime::copy_out(port::context(), runtime::address(from), runtime::address(to), bytes);
}
inline int blockIn(const void* from, void* to, int x, int y, int nx, int ny, int size) {
  port::copy_rectangle("blockIn", true, runtime::address(from), runtime::address(to), x, y, nx, ny,
                       size);
  return 0;
}
inline int blockOut(const void* from, void* to, int x, int y, int nx, int ny, int size) {
  port::copy_rectangle("blockOut", false, runtime::address(to), runtime::address(from), x, y, nx,
                       ny, size);
  return 0;
}

}  // namespace lockstep::mpl

// The statements that only MPL has.

#define all \
  LOCKSTEP_WITH(auto lockstep_all = lockstep_scope.new_scope(::lockstep::port::Level::kAll))

#define switch_any(...) \
  for (::lockstep::port::Selection lockstep_switch((__VA_ARGS__)); lockstep_switch.has_turn();)
#define when(...)                                                               \
  for (::lockstep::port::Once lockstep_arm{lockstep_switch.joins(__VA_ARGS__)}; \
       lockstep_arm.has_turn();)
#define otherwise when()

#define masked_switch(...)                                                                \
  for (auto lockstep_switch = lockstep_scope.new_scope(::lockstep::port::Level::kSwitch); \
       lockstep_switch.has_turn();)                                                       \
    switch (__VA_ARGS__)

/// These follow a statement that PEs may jump out of, and skip what no PE is left to run. The first
/// stands inside a masked construct, and the second outside all of them.
#define skip_if_idle \
  if (lockstep_scope.is_idle()) continue
#define return_if_idle \
  if (lockstep_scope.is_idle()) return_result
