// Reductions, scans and their kin, which combine the values of the active PEs.
#pragma once

#include "per_pe.h"

namespace lockstep::port {

using runtime::Combine;

/// The runtime's collectives take 32 bits or more, and a narrow result is the low bits of theirs.
template <class T>
using Widened = std::conditional_t<(sizeof(T) < sizeof(int)), int, Lane<T>>;

/// With void for T, it works in the type of its argument.
template <Combine kOp, class T>
struct Reduce {
  template <class E>
  LOCKSTEP_INLINE auto operator()(const E& value) const {
    using Result = std::conditional_t<std::is_void_v<T>, detail::TypeOf<E>, T>;
    return static_cast<Result>(
        detail::reduce<kOp, Widened<Result>>(parallel_cast<Result>(value).node()));
  }
};

template <Combine kOp, class T>
struct Scan {
  template <class E, class Ends>
  parallel<T> operator()(const E& value, const Ends& ends_segment) const {
    using Wide = std::conditional_t<std::is_integral_v<T>, vec::Signed<sizeof(Widened<T>)>, T>;
    // The runtime scans signed integers, which order as unsigned ones do with the top bit turned.
    constexpr bool kTurns =
        std::is_unsigned_v<Widened<T>> && (kOp == Combine::kMin || kOp == Combine::kMax);
    const auto turned = [](const auto& each) {
      if constexpr (kTurns) return each ^ std::numeric_limits<Wide>::min();
      if constexpr (!kTurns) return parallel_cast<Wide>(each);
    };
    const Wide* values = detail::plane_as<Wide>(turned(parallel_cast<T>(value)));
    const auto* ends = detail::plane_as<std::int8_t>(parallel_cast<int>(ends_segment) != 0);
    auto* results = static_cast<Wide*>(cells::scratch(sizeof(Wide)));
    runtime::scan<kOp>(context(), results, values, ends);
    return turned(detail::value_of(detail::Values<Wide>(results)));
  }
};

template <Combine kOp, class T>
struct SendWith {
  template <class E, class To>
  parallel<T> operator()(const E& value, const To& destination) const {
    return detail::computed<T, Widened<T>>([&](Widened<T>* results) {
      runtime::send_with<kOp>(context(), results,
                              detail::plane_as<Widened<T>>(parallel_cast<T>(value)),
                              detail::plane_as<int>(destination));
    });
  }
};

template <class T>
struct Rank {
  template <class E>
  parallel<int> operator()(const E& value) const {
    return detail::computed<int>([&](int* ranks) {
      runtime::rank(context(), ranks, detail::plane_as<Widened<T>>(parallel_cast<T>(value)));
    });
  }
};

template <class T>
struct Sort {
  template <class E>
  parallel<T> operator()(const E& value) const {
    return detail::computed<T, Widened<T>>([&](Widened<T>* sorted) {
      runtime::sort(context(), sorted, detail::plane_as<Widened<T>>(parallel_cast<T>(value)));
    });
  }
};

struct Connected {
  template <class To>
  parallel<int> operator()(const To& destination) const {
    return detail::computed<int>([&](int* results) {
      runtime::connected(context(), results, detail::plane_as<int>(destination));
    });
  }
};

/// Relies on its statement to run it once on each strip, in their order.
struct Numbering : NodeOf<kHasState> {
  using Type = int;
  mutable int count = 0;

  LOCKSTEP_INLINE void bind(Binding& /*binding*/) {}
  template <class S>
  LOCKSTEP_INLINE Lanes<int, S> run(const S& /*strip*/, Predicate<S> active) const {
    return vec::enumerate(count, active);
  }
};

template <class T = int>
parallel<T> enumerate() {
  return detail::value_of(Numbering());
}

/// The lowest active PE, or -1.
inline int select_first() {
  require_whole_array();
  const void* found = __builtin_memchr(machine.active, runtime::kOn, machine.shape.count);
  return found != nullptr ? static_cast<int>(static_cast<const Flag*>(found) - machine.active) : -1;
}

}  // namespace lockstep::port
