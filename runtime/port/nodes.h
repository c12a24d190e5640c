// The nodes of expression templates. An expression is a tree of them, which a statement runs on one
// strip after another. Each node has:
//
//   Type                  its type in C
//   kTraits               what it and the nodes below it do
//   bind(binding)         finds its planes, once for each statement
//   run(strip, active)    its value as Lanes or as a Mask; only `active` lanes may fault
//   low<T>(strip, active) if kNarrows: its low bits, worked out in the narrower lanes of T
#pragma once

#include "types.h"

namespace lockstep::port {

enum Trait : unsigned {
  kMayFault = 1U,
  kIsComputed = 2U,    ///< It reads a temporary, which only the active PEs have set.
  kInRegisters = 4U,   ///< It reads a variable of a fused block.
  kCommunicates = 8U,  ///< It reads other PEs.
  kUsesXnet = 16U,
  kHasState = 32U,  ///< Its value depends on more than uniform values and the PE's position.
  kCalls = 64U,     ///< It runs a fusable function, which may work in lanes of any width.
};

/// The uniform values of an expression, if it has no more than fit.
struct Uniforms {
  static constexpr int kRoom = 8;
  std::uint64_t bits[kRoom] = {};
  int count = 0;

  template <class T>
  LOCKSTEP_INLINE void add(T value) {
    if (count < kRoom) __builtin_memcpy(&bits[count], &value, sizeof value);
    ++count;
  }
  [[nodiscard]] bool equals(const Uniforms& other) const {
    return count <= kRoom && count == other.count &&
           __builtin_memcmp(bits, other.bits, sizeof bits) == 0;
  }
};

/// What the nodes of a statement find out as they bind.
struct Binding {
  Address target = 0;       ///< The cell that the statement sets.
  bool is_fetched = false;  ///< Other PEs read it, so it must keep its old values to the end.
  bool is_stencil = true;   ///< Each xnet goes one step, and all of them fetch from `source`.
  const void* source = nullptr;
  Uniforms* uniforms = nullptr;  ///< Collects them, if it is set.
};

template <unsigned kOwnTraits = 0, class... Operands>
struct NodeOf {
  static constexpr unsigned kTraits = (kOwnTraits | ... | Operands::kTraits);
  static constexpr bool kNarrows = false;
  static constexpr bool kIsPredicate = false;
  static constexpr bool kIsUniform = false;
  static constexpr bool kIsPlane = false;
};

namespace detail {

template <class Node, class S>
LOCKSTEP_INLINE Predicate<S> predicate(const Node& node, const S& strip, Predicate<S> active) {
  if constexpr (Node::kIsUniform) {
    return strip.predicate(node.value != 0);
  } else if constexpr (Node::kIsPredicate) {
    return strip.predicate(node.run(strip, active));
  } else {
    return strip.predicate(node.run(strip, active) != Lane<typename Node::Type>{0});
  }
}

template <class To, class From>
LOCKSTEP_INLINE Lane<To> scalar_as(From value) {
  if constexpr (std::is_same_v<To, bool>) return value != 0;
  return runtime::convert<Lane<To>>(value);
}

/// The node's value, converted as by a cast.
template <class To, class Node, class S>
LOCKSTEP_INLINE Lanes<To, S> as(const Node& node, const S& strip, Predicate<S> active) {
  using From = Lane<typename Node::Type>;
  if constexpr (Node::kIsUniform) {
    return strip.spread(scalar_as<To>(node.value));
  } else if constexpr (std::is_same_v<To, bool>) {
    return vec::convert<Lane<To>>(predicate(node, strip, active));
  } else if constexpr (Node::kNarrows && std::is_integral_v<Lane<To>> &&
                       sizeof(To) < sizeof(From)) {
    return node.template low<To>(strip, active);
  } else {
    return vec::convert<Lane<To>>(node.run(strip, active));
  }
}

}  // namespace detail

template <class T>
struct Uniform : NodeOf<> {
  using Type = T;
  static constexpr bool kIsUniform = true;
  Lane<T> value;

  LOCKSTEP_INLINE void bind(Binding& binding) const {
    if (binding.uniforms != nullptr) binding.uniforms->add(value);
  }
  template <class S>
  LOCKSTEP_INLINE Lanes<T, S> run(const S& strip, Predicate<S> /*active*/) const {
    return strip.spread(value);
  }
};

/// The same place in the memory of each PE.
template <class T, unsigned kOwnTraits = 0>
struct Plane : NodeOf<kOwnTraits | kHasState> {
  using Type = T;
  static constexpr bool kIsPlane = true;
  Address at;  ///< Once bound, that of the plane.

  LOCKSTEP_INLINE void bind(Binding& /*binding*/) {
    at = runtime::address(cells::plane(at, sizeof(T)));
  }
  template <class S>
  LOCKSTEP_INLINE Lanes<T, S> run(const S& strip, Predicate<S> /*active*/) const {
    return strip.load(runtime::pointer<const Lane<T>>(at));
  }
};

enum class Coordinate : std::uint8_t { kIndex, kColumn, kRow };

template <Coordinate kCoordinate>
struct Position : NodeOf<> {
  using Type = int;

  LOCKSTEP_INLINE void bind(Binding& /*binding*/) {}
  template <class S>
  LOCKSTEP_INLINE Lanes<int, S> run(const S& strip, Predicate<S> /*active*/) const {
    if constexpr (kCoordinate == Coordinate::kIndex) return strip.index();
    if constexpr (kCoordinate == Coordinate::kColumn) return strip.column();
    if constexpr (kCoordinate == Coordinate::kRow) return strip.row();
  }
};

template <class A, unsigned kOwnTraits = 0>
struct WithOne : NodeOf<kOwnTraits, A> {
  A a;
  LOCKSTEP_INLINE void bind(Binding& binding) { a.bind(binding); }
};

template <class A, class B, unsigned kOwnTraits = 0>
struct WithTwo : NodeOf<kOwnTraits, A, B> {
  A a;
  B b;
  LOCKSTEP_INLINE void bind(Binding& binding) {
    a.bind(binding);
    b.bind(binding);
  }
};

template <class T, class A>
struct Cast : WithOne<A> {
  using Type = T;

  template <class S>
  LOCKSTEP_INLINE Lanes<T, S> run(const S& strip, Predicate<S> active) const {
    return detail::as<T>(this->a, strip, active);
  }
};

/// `Operation::of(lanes)`, in the type T.
template <class Operation, class T, class A>
struct Unary : WithOne<A> {
  using Type = T;

  template <class S>
  LOCKSTEP_INLINE Lanes<T, S> run(const S& strip, Predicate<S> active) const {
    return Operation::of(detail::as<T>(this->a, strip, active));
  }
};

/// `Operation::of(lanes, lanes)`, in the type T. It wraps if the low bits of the result depend on
/// those of the operands alone.
template <class Operation, class T, class A, class B>
struct Binary : WithTwo<A, B> {
  using Type = T;
  static constexpr bool kNarrows = Operation::kWraps && std::is_integral_v<T>;

  template <class U, class S>
  LOCKSTEP_INLINE Lanes<U, S> low(const S& strip, Predicate<S> active) const {
    return Operation::of(detail::as<U>(this->a, strip, active),
                         detail::as<U>(this->b, strip, active));
  }
  template <class S>
  LOCKSTEP_INLINE Lanes<T, S> run(const S& strip, Predicate<S> active) const {
    return low<T>(strip, active);
  }
};

namespace detail {

/// Leaves a uniform value a scalar, for the operations that are quicker so.
template <class To, class Node, class S>
LOCKSTEP_INLINE auto as_operand(const Node& node, const S& strip, Predicate<S> active) {
  if constexpr (Node::kIsUniform) {
    return scalar_as<To>(node.value);
  } else {
    return as<To>(node, strip, active);
  }
}

}  // namespace detail

template <bool kIsLeft, class A, class B>
struct Shift : WithTwo<A, B> {
  using Type = Promoted<typename A::Type>;

  template <class S>
  LOCKSTEP_INLINE Lanes<Type, S> run(const S& strip, Predicate<S> active) const {
    const auto value = detail::as<Type>(this->a, strip, active);
    const auto count = detail::as_operand<Type>(this->b, strip, active);
    if constexpr (kIsLeft) return vec::shift_left(value, count);
    if constexpr (!kIsLeft) return vec::shift_right(value, count);
  }
};

template <bool kIsRemainder, class A, class B>
struct IntegerDivision : WithTwo<A, B, kMayFault> {
  using Type = Common<typename A::Type, typename B::Type>;

  template <class S>
  LOCKSTEP_INLINE Lanes<Type, S> run(const S& strip, Predicate<S> active) const {
    const auto value = detail::as<Type>(this->a, strip, active);
    const auto divisor = detail::as_operand<Type>(this->b, strip, active);
    const auto quotient = vec::divide(value, divisor, active, nullptr);
    if constexpr (kIsRemainder) return value - quotient * divisor;
    return quotient;
  }
};

template <class Operation, class A, class B>
struct Comparison : WithTwo<A, B> {
  using Type = int;
  static constexpr bool kIsPredicate = true;

  template <class S>
  LOCKSTEP_INLINE Predicate<S> run(const S& strip, Predicate<S> active) const {
    using Left = Lane<typename A::Type>;
    using Both = Common<typename A::Type, typename B::Type>;
    if constexpr (B::kIsUniform && sizeof(Left) < sizeof(int) && std::is_same_v<Both, int>) {
      // A bound that the narrow type cannot hold compares alike with all of its values.
      const int bound = this->b.value;
      const auto narrow = static_cast<Left>(bound);
      const auto value = detail::as<Left>(this->a, strip, active);
      if (narrow != bound) return strip.predicate(Operation::of(0, bound));
      return strip.predicate(Operation::of(value, narrow));
    } else {
      return strip.predicate(Operation::of(detail::as<Both>(this->a, strip, active),
                                           detail::as<Both>(this->b, strip, active)));
    }
  }
};

template <class A>
struct Not : WithOne<A> {
  using Type = int;
  static constexpr bool kIsPredicate = true;

  template <class S>
  LOCKSTEP_INLINE Predicate<S> run(const S& strip, Predicate<S> active) const {
    return !detail::predicate(this->a, strip, active);
  }
};

template <bool kIsAnd, class A, class B>
struct Logical : WithTwo<A, B> {
  using Type = int;
  static constexpr bool kIsPredicate = true;

  template <class S>
  LOCKSTEP_INLINE Predicate<S> run(const S& strip, Predicate<S> active) const {
    const Predicate<S> left = detail::predicate(this->a, strip, active);
    if constexpr (kIsAnd) return left & detail::predicate(this->b, strip, active & left);
    if constexpr (!kIsAnd)
      return left | detail::predicate(this->b, strip, vec::without(active, left));
  }
};

/// The type of `c ? a : b`, where 0 may stand for a null pointer.
template <class A, class B>
using Chosen = std::conditional_t<std::is_pointer_v<A>, A,
                                  std::conditional_t<std::is_pointer_v<B>, B, Common<A, B>>>;

template <class C, class A, class B>
struct Choice : NodeOf<0, C, A, B> {
  using Type = Chosen<typename A::Type, typename B::Type>;
  C condition;
  A a;
  B b;

  LOCKSTEP_INLINE void bind(Binding& binding) {
    condition.bind(binding);
    a.bind(binding);
    b.bind(binding);
  }
  template <class S>
  LOCKSTEP_INLINE Lanes<Type, S> run(const S& strip, Predicate<S> active) const {
    const Predicate<S> holds = detail::predicate(condition, strip, active);
    return vec::select(holds, detail::as<Type>(a, strip, active & holds),
                       detail::as<Type>(b, strip, vec::without(active, holds)));
  }
};

template <class Pointer>
inline constexpr std::int64_t kStride =
    sizeof(std::conditional_t<std::is_void_v<std::remove_pointer_t<Pointer>>, char,
                              std::remove_pointer_t<Pointer>>);

/// A pointer that is moved by a number of elements, upwards if kSign is 1.
template <int kSign, class A, class B>
struct Moved : WithTwo<A, B> {
  using Type = typename A::Type;

  template <class S>
  LOCKSTEP_INLINE Lanes<Type, S> run(const S& strip, Predicate<S> active) const {
    return vec::offset(this->a.run(strip, active),
                       detail::as_operand<Promoted<typename B::Type>>(this->b, strip, active),
                       kSign * kStride<Type>);
  }
};

/// The address of a uniform array whose length is known.
template <class Element, int kLength>
struct Table : Uniform<Element*> {};

/// The length of the uniform array that a node chooses from: 0 if unknown, and -1 if it does not.
template <class Node>
inline constexpr int kTableLength = -1;
template <class Pointer, class Index>
inline constexpr int kTableLength<Moved<1, Uniform<Pointer>, Index>> =
    sizeof(typename Index::Type) <= sizeof(int) ? 0 : -1;
template <class Element, int kLength, class Index>
inline constexpr int kTableLength<Moved<1, Table<Element, kLength>, Index>> =
    sizeof(typename Index::Type) <= sizeof(int) ? kLength : -1;

// GCC warns of a load of a whole vector from a table that is shorter, which no subscripts can ask
// for.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"

/// What each PE's own pointer leads to, `offset` bytes on.
template <class T, bool kIsPeMemory, class A>
struct Gathered : WithOne<A, kMayFault> {
  using Type = T;
  Address offset;

  template <class S>
  LOCKSTEP_INLINE Lanes<T, S> run(const S& strip, Predicate<S> active) const {
    const A& pointer = this->a;
    if constexpr (kIsPeMemory) {
      vec::Spilled<Lane<T>, S::kSize> values{};
      cells::gather(vec::spill(pointer.run(strip, active) + offset).at, strip.first,
                    vec::bits_of(active), values.at, sizeof(T));
      return vec::load_lanes<S::kSize>(values.at);
    } else if constexpr (kTableLength<A> >= 0) {
      constexpr std::int64_t kBytes = kStride<typename A::Type>;
      const Address table = pointer.a.value + offset;
      const auto index =
          detail::as<Promoted<typename decltype(pointer.b)::Type>>(pointer.b, strip, active);
      if constexpr (kTableLength<A> > 0 && kBytes % sizeof(T) == 0) {
        // A subscript into a member may lead past its element, and so past the end of the table.
        if (offset + sizeof(T) <= kBytes)
          return vec::look_up<Lane<T>, kTableLength<A>, kBytes / sizeof(T)>(table, index, active);
      }
      return vec::gather<Lane<T>>(table, index, kBytes, active);
    } else {
      return vec::gather<Lane<T>>(pointer.run(strip, active) + offset, active);
    }
  }
};

#pragma GCC diagnostic pop

}  // namespace lockstep::port
