// MPL's `proc`: one PE's value, whatever the active set.
#pragma once

#include "remote.h"

namespace lockstep::port {

/// Makes one PE the active one.
struct OnePe : Level {
  explicit OnePe(int pe) : Level(kPart) {
    set(nullptr);
    mask()[pe] = runtime::kOn;
  }
};

namespace detail {

template <class E, class = void>
inline constexpr bool kHasOneAddress = false;
template <class E>
inline constexpr bool kHasOneAddress<E, std::void_t<decltype(place_of(std::declval<E>()))>> =
    std::is_same_v<decltype(place_of(std::declval<E>())), Same>;

inline int pe_number(int number) { return runtime::numbered(machine.shape, number); }

inline int pe_number(int row, int column) { return runtime::torus(machine.shape, 0, column, row); }

template <class E>
auto read_one(int pe, const E& operand) {
  if constexpr (kIsDeferred<E>) {
    const OnePe only(pe);
    return read_one(pe, operand.evaluate());
  } else if constexpr (!kIsParallelValue<E>) {
    return operand;
  } else if constexpr (kHasOneAddress<const E&>) {
    require_whole_array();
    Own<Copy<const E&>> value;
    cells::read(place_of(operand).at, pe, &value, sizeof value);
    return value;
  } else {
    const OnePe only(pe);
    return read_one(pe, copy_of(operand));
  }
}

}  // namespace detail

/// An object of one PE, on the left of an assignment.
template <class Target>
class OnePeObject {
  using T = Own<Copy<const Target&>>;

 public:
  OnePeObject(int pe, Target& target) : pe_(pe), target_(target) { require_assignable<Target>(); }

  T operator=(T value) const {  // NOLINT
    if constexpr (detail::kHasOneAddress<const Target&>) {
      require_whole_array();
      if constexpr (std::is_scalar_v<T>) cells::plane(detail::place_of(target_).at, sizeof value);
      cells::write(detail::place_of(target_).at, pe_, &value, sizeof value);
      return value;
    } else {
      const OnePe only(pe_);
      return detail::read_one(pe_, target_ = value);
    }
  }

#define LOCKSTEP_ASSIGNMENT(symbol)                       \
  template <class Operand>                                \
  T operator symbol(Operand operand) const {              \
    const OnePe only(pe_);                                \
    return detail::read_one(pe_, target_ symbol operand); \
  }
  LOCKSTEP_ASSIGNMENT(+=)
  LOCKSTEP_ASSIGNMENT(-=)
  LOCKSTEP_ASSIGNMENT(*=)
  LOCKSTEP_ASSIGNMENT(/=)
  LOCKSTEP_ASSIGNMENT(%=)
  LOCKSTEP_ASSIGNMENT(&=)
  LOCKSTEP_ASSIGNMENT(|=)
  LOCKSTEP_ASSIGNMENT(^=)
  LOCKSTEP_ASSIGNMENT(<<=)
  LOCKSTEP_ASSIGNMENT(>>=)
#undef LOCKSTEP_ASSIGNMENT

  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return step(1); }
  T operator--(int) const { return step(-1); }

 private:
  T step(int by) const {
    const T old = detail::read_one(pe_, target_);
    *this += by;
    return old;
  }

  int pe_;
  Target& target_;
};

}  // namespace lockstep::port
