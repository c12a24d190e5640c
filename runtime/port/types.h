// The types of C as lanes hold them, and the strips that statements run on.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../core/vector.h"
#include "cells.h"

/// For the library's small functions, which a debugger should treat as part of the caller's line.
#define LOCKSTEP_INLINE [[gnu::always_inline, gnu::artificial]] inline

namespace lockstep::port {

namespace vec = runtime::HWY_NAMESPACE;

template <class T>
class parallel;

/// Holds for no type, but only once the type is known.
template <class...>
inline constexpr bool kNever = false;

template <class T, class = void>
struct NumberFor {
  using Type = T;
};
template <class T>
struct NumberFor<T, std::enable_if_t<std::is_enum_v<T>>> {
  using Type = std::underlying_type_t<T>;
};
template <class T>
struct NumberFor<T*> {
  using Type = Address;
};

/// The arithmetic type that a scalar works as.
template <class T>
using Number = typename NumberFor<T>::Type;

/// The type of the lanes and of the plane that hold a scalar.
template <class T>
using Lane = vec::Lane<Number<T>>;

template <class T>
using Promoted = decltype(+Number<T>());

/// C's usual arithmetic conversions.
template <class A, class B>
using Common = decltype(Number<A>() + Number<B>());

template <class T>
struct IsParallel : std::false_type {};
template <class T>
struct IsParallel<parallel<T>> : std::true_type {};

/// Whether an object of this type is in PE memory.
template <class T>
inline constexpr bool kIsInPe = IsParallel<std::remove_cv_t<std::remove_all_extents_t<T>>>::value;

/// Takes a type from what one PE sees to what the program declares, and back.
template <class T>
struct Multiplicity {
  using Parallel = parallel<T>;
  using Own = T;
};
template <class T>
struct Multiplicity<parallel<T>> {
  using Parallel = parallel<T>;
  using Own = T;
};
template <class T, std::size_t kLength>
struct Multiplicity<T[kLength]> {
  using Parallel = typename Multiplicity<std::remove_cv_t<T>>::Parallel[kLength];
  using Own = typename Multiplicity<std::remove_cv_t<T>>::Own[kLength];
};
template <>
struct Multiplicity<void> {
  using Parallel = void;
  using Own = void;
};

template <class T>
using Parallel = typename Multiplicity<std::remove_cv_t<T>>::Parallel;
template <class T>
using Own = typename Multiplicity<std::remove_cv_t<T>>::Own;

/// The vectors in a strip for light work. Cn's line of 96 PEs would leave a longer one part empty.
inline constexpr int kLongStrip = LOCKSTEP_HAS_LARGE_ARRAY ? 4 : 2;

/// kVectors of words or of wider values, and as many PEs of shorts as of words. A mask has 64 bits
/// at most, which one vector of bytes fills.
template <int kBytes, int kVectors = 2>
using StripFor = vec::StripOf<kBytes == 1 ? 1 : 4,
                              HWY_MIN(64, (kBytes == 1 ? kVectors / 2 : kVectors) *
                                              vec::kPerVector<(kBytes == 2 ? 4 : kBytes)>),
                              void>;

template <class T, class S>
using Lanes = vec::Lanes<Lane<T>, S::kSize>;

template <class S>
using Predicate = typename S::Predicate;

}  // namespace lockstep::port
