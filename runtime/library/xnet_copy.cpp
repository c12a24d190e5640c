// xnetc as a broadcast: a PE takes its copy from the nearest active PE against the direction.
#include <cstdlib>

#include "runtime/core/library.h"
#include "runtime/library/pes.h"
#include "runtime/library/targets.h"

// clang-format off
#define HWY_TARGET_INCLUDE "runtime/library/xnet_copy.cpp"
#include <hwy/foreach_target.h>
#include "runtime/core/vector.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lockstep::runtime::HWY_NAMESPACE {
namespace {

struct Route {
  int east;
  int south;
  int distance;  ///< Not negative, and at most once round.
};

/// What travels: the senders' values.
template <class T>
struct Copies {
  using Element = T;
  const T* value;

  [[nodiscard]] T of(int sender) const { return value[sender]; }
  template <int N>
  [[nodiscard]] HWY_INLINE Lanes<T, N> passed_on(int first, Mask<sizeof(T), N> is_sender,
                                                 Lanes<T, N> received) const {
    return select(is_sender, load_lanes<N>(value + first), received);
  }
};

/// What travels: the steps that are left, counting the one just made.
struct Reach {
  using Element = int;
  int distance;

  [[nodiscard]] static int of(int /*sender*/) { return 1; }
  template <int N>
  [[nodiscard]] HWY_INLINE Lanes<int, N> passed_on(int /*first*/, Mask<4, N> is_sender,
                                                   Lanes<int, N> received) const {
    return select(is_sender, splat<int, N>(distance), max(received - 1, 0));
  }
};

template <class T>
void fill(T* to, int count, T value) {
  constexpr int N = kPerVector<sizeof(T)>;
  if (count < N) {
    for (int i = 0; i < count; ++i) to[i] = value;
    return;
  }
  for (int i = 0; i < count; i += N) store_lanes(to + std::min(i, count - N), splat<T, N>(value));
}

/// The first active PE from `first` on, or `end`.
int next_sender(const Flag* active, int first, int end) {
  if (first < end && active[first] != 0) return first;
  const void* found = std::memchr(active + first, kOn, end - first);
  return found != nullptr ? static_cast<int>(static_cast<const Flag*>(found) - active) : end;
}

/// Fills the gap between each sender of a row and the next, from the side that the copies leave.
template <class Cargo>
void along_rows(const Context& context, Route route, Cargo cargo, typename Cargo::Element* result) {
  const int columns = context.machine.shape.columns;
  for (int row = 0; row < context.machine.shape.count; row += columns) {
    const int end = row + columns;
    const int first = next_sender(context.active, row, end);
    for (int left = first, next = 0; left < end; left = next) {
      next = next_sender(context.active, left + 1, end);
      const int right = next < end ? next : first;
      const int length = std::min(route.distance, right - left + (next < end ? 0 : columns));
      const int column = (route.east > 0 ? left + 1 : right - length) & (columns - 1);
      const int before_edge = std::min(length, columns - column);
      const auto copy = cargo.of(route.east > 0 ? left : right);
      fill(result + row + column, before_edge, copy);
      fill(result + row, length - before_edge, copy);
    }
  }
}

template <int N, class Cargo, class T>
HWY_INLINE void pass_lanes(const Flag* active, Cargo cargo, T* result, int from, int to) {
  const auto is_sender = load_mask<sizeof(T), N>(active + from);
  store_lanes(result + to, cargo.passed_on(from, is_sender, load_lanes<N>(result + from)));
}

template <class Cargo, class T>
void pass_on(const Flag* active, Cargo cargo, T* result, int from, int to, int count) {
  constexpr int N = kPerVector<sizeof(T)>;
  if (count < N) {
    for (int i = 0; i < count; ++i) pass_lanes<1>(active, cargo, result, from + i, to + i);
    return;
  }
  for (int i = 0; i < count; i += N) {
    const int at = std::min(i, count - N);
    pass_lanes<N>(active, cargo, result, from + at, to + at);
  }
}

/// Passes whole rows on, starting as far before the edge as a copy can come from.
template <class Cargo>
void across_rows(const Context& context, Route route, Cargo cargo,
                 typename Cargo::Element* result) {
  const Shape& shape = context.machine.shape;
  const int turn = route.east & (shape.columns - 1);
  const int unturned = shape.columns - turn;
  bool has_begun = false;
  for (int step = -route.distance; step < shape.rows - 1; ++step) {
    const int from = torus(shape, 0, 0, step * route.south);
    const int to = torus(shape, from, 0, route.south);
    const int end = from + shape.columns;
    has_begun = has_begun || next_sender(context.active, from, end) < end;
    if (!has_begun) continue;
    pass_on(context.active, cargo, result, from, to + turn, unturned);
    pass_on(context.active, cargo, result, from + unturned, to, turn);
  }
}

Route route_of(const Shape& shape, int east, int south, int distance) {
  const int sign = distance < 0 ? -1 : 1;
  const long long round = std::max(east != 0 ? shape.columns : 0, south != 0 ? shape.rows : 0);
  return {sign * east, sign * south, static_cast<int>(std::min(std::llabs(distance), round))};
}

template <class Cargo>
void spread(const Context& context, Route route, Cargo cargo, void* result) {
  auto* plane = static_cast<typename Cargo::Element*>(result);
  route.south == 0 ? along_rows(context, route, cargo, plane)
                   : across_rows(context, route, cargo, plane);
}

}  // namespace

void spread_copies(const Context& context, int bytes, void* result, const void* value, int east,
                   int south, int distance) {
  const Route route = route_of(context.machine.shape, east, south, distance);
  const auto spread_as = [&]<class T>(T /*zero*/) HWY_ATTR {
    if (bytes == sizeof(T)) spread(context, route, Copies<T>{static_cast<const T*>(value)}, result);
  };
  spread_as(std::uint8_t{});
  spread_as(std::uint16_t{});
  spread_as(std::uint32_t{});
  spread_as(std::uint64_t{});
}

void spread_reach(const Context& context, int* result, int east, int south, int distance) {
  const Route route = route_of(context.machine.shape, east, south, distance);
  std::fill_n(result, context.machine.shape.count, 0);
  spread(context, route, Reach{route.distance}, result);
}

}  // namespace lockstep::runtime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockstep::runtime {

void xnet_copy_bytes(const Context& context, int bytes, void* result, const void* value, int east,
                     int south, int distance) {
  LOCKSTEP_BEST(spread_copies)(context, bytes, result, value, east, south, distance);
}

void xnet_copy_reach(const Context& context, int* result, int east, int south, int distance) {
  LOCKSTEP_BEST(spread_reach)(context, result, east, south, distance);
}

}  // namespace lockstep::runtime
#endif
