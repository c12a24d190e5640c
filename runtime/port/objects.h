// Parallel objects: variables, elements, members, and what pointers lead to.
//
// A *place* says where an object is: Same or Each here, and Local in fused.h. An Object does not
// always hold its place, since a member of a struct has no room for one. Its *locator* finds the
// place from the Object's own address.
#pragma once

#include <new>

#include "blocks.h"
#include "operators.h"

namespace lockstep::port {

template <class T, class Locator, class = void>
struct Object;

/// The same address in the memory of each PE.
struct Same {
  Address at;

  [[nodiscard]] LOCKSTEP_INLINE Same moved(Address bytes) const { return {at + bytes}; }
  [[nodiscard]] Block block() const { return {true, at}; }

  template <class T>
  [[nodiscard]] LOCKSTEP_INLINE Parallel<T>* pointer() const {
    return runtime::pointer<Parallel<T>>(at);
  }
  template <class T>
  [[nodiscard]] LOCKSTEP_INLINE Plane<T> load() const {
    return {{}, at};
  }
  template <class T, class Node>
  LOCKSTEP_INLINE void store(Node node) const {
    detail::store<T>(at, node, false);
  }
};

/// Where each PE's own pointer leads, in its memory or in uniform memory.
template <class Pointer, bool kIsPeMemory>
struct Each {
  Pointer base;
  Address offset;

  [[nodiscard]] LOCKSTEP_INLINE Each moved(Address bytes) const { return {base, offset + bytes}; }
  [[nodiscard]] Block block() const {
    return {kIsPeMemory, offset, detail::snapshot_of<Address>(base)};
  }

  template <class T>
  [[nodiscard]] LOCKSTEP_INLINE auto pointer() const {
    using Target = std::conditional_t<kIsPeMemory, Parallel<T>, T>;
    return parallel_cast<Target*>(parallel_cast<Address>(detail::value_of(base)) + offset);
  }
  template <class T>
  [[nodiscard]] LOCKSTEP_INLINE Gathered<T, kIsPeMemory, Pointer> load() const {
    return {{{}, base}, offset};
  }
  template <class T, class Node>
  LOCKSTEP_INLINE void store(const Node& node) const {
    detail::store_each<Lane<T>, kIsPeMemory>(detail::snapshot_of<Address>(base), offset,
                                             detail::snapshot_of<T>(node));
  }
};

/// The locator of a stand-in in PE memory.
struct Here {
  template <class T>
  struct Bytes {
    alignas(T) char bytes[sizeof(T)];
  };
  LOCKSTEP_INLINE static Same locate(const void* object) { return {runtime::address(object)}; }
};

/// The locator of a temporary that holds its place.
template <class Place>
struct Held {
  template <class T>
  using Bytes = Here::Bytes<Place>;
  LOCKSTEP_INLINE static const Place& locate(const void* object) {
    return *static_cast<const Place*>(object);
  }
};

/// The locator of a member, which starts where the Object of its struct does.
template <class Outer, std::size_t kOffset>
struct Inside {
  /// It asks for no alignment, which could make a packed struct longer.
  template <class T>
  using Bytes = Here::Bytes<char[sizeof(typename Outer::template Bytes<T>)]>;
  LOCKSTEP_INLINE static auto locate(const void* object) {
    return Outer::locate(object).moved(kOffset);
  }
};

/// An Object that a function can return.
template <class T, class Place>
struct Reference : Object<T, Held<Place>> {
  LOCKSTEP_INLINE explicit Reference(const Place& place) {
    new (static_cast<void*>(this)) Place(place);
  }
  using Object<T, Held<Place>>::operator=;
  LOCKSTEP_INLINE decltype(auto) operator=(const Reference& other) {  // NOLINT
    return Object<T, Held<Place>>::operator=(other);
  }
};

namespace detail {

template <class T, class Locator>
LOCKSTEP_INLINE auto place_of(const Object<T, Locator>& object) {
  return Locator::locate(__builtin_addressof(object));
}

template <class T, class Place>
LOCKSTEP_INLINE decltype(auto) object_at(const Place& place) {
  if constexpr (std::is_same_v<Place, Same>) {
    return *place.template pointer<T>();
  } else {
    return Reference<T, Place>(place);
  }
}

template <class Node>
LOCKSTEP_INLINE auto follow(const Node& pointer) {
  static_assert(kPoints<Node>, "this " LOCKSTEP_PARALLEL_WORD " value is not a pointer");
  using Target = std::remove_pointer_t<typename Node::Type>;
  return Reference<Own<Target>, Each<Node, kIsInPe<Target>>>({pointer, 0});
}

}  // namespace detail

/// Keeps the struct that `->` leads to alive until the end of the statement.
template <class Target>
struct Arrow {
  Target target;
  LOCKSTEP_INLINE Target* operator->() { return __builtin_addressof(target); }
};

/// What all parallel scalars can do. `Self` has `node()`.
template <class Self>
struct Scalar : ParallelValue {
  LOCKSTEP_INLINE auto operator+() const {
    using Type = typename decltype(self().node())::Type;
    return parallel_cast<std::conditional_t<std::is_pointer_v<Type>, Type, Promoted<Type>>>(self());
  }
  LOCKSTEP_INLINE auto operator*() const { return detail::follow(self().node()); }
  LOCKSTEP_INLINE auto operator->() const { return Arrow<decltype(*self())>{*self()}; }
  template <class Index>
  LOCKSTEP_INLINE auto operator[](Index&& index) const {
    return *(self() + static_cast<Index&&>(index));
  }

  template <class T, class = std::enable_if_t<std::is_scalar_v<T>>>
  operator T() const {  // NOLINT(google-explicit-constructor)
    static_assert(!std::is_same_v<T, bool>, "this condition is " LOCKSTEP_PARALLEL_WORD
                                            ": write 'where', 'while_any', 'for_any' or 'select'");
    static_assert(std::is_same_v<T, bool>,
                  "cannot use a " LOCKSTEP_PARALLEL_WORD " value as a " LOCKSTEP_UNIFORM_WORD
                  " one: reduce it, or for a subscript write 'indexed(array, subscript)'");
    return T();
  }

 protected:
  [[nodiscard]] LOCKSTEP_INLINE const Self& self() const { return static_cast<const Self&>(*this); }
};

template <class Node>
struct Value : Scalar<Value<Node>> {
  Node root;
  [[nodiscard]] LOCKSTEP_INLINE const Node& node() const { return root; }
};

template <class Target>
LOCKSTEP_INLINE constexpr void require_assignable() {
  static_assert(!std::is_const_v<Target>,
                "cannot assign to a const " LOCKSTEP_PARALLEL_WORD " object");
}

/// Declares the assignment of an object that is const, which says why it does not compile.
#define LOCKSTEP_REFUSES_CONST(symbol)                     \
  template <class E>                                       \
  int operator symbol(E&& /*operand*/) const {             \
    return require_assignable<const std::decay_t<E>>(), 0; \
  }

/// The assignment operators of a T. `Self` has `assign(node)`, and kIsSteady if it is cheap to read
/// again and then gives what was stored.
template <class Self, class T>
struct Assignable : Scalar<Self> {
#define LOCKSTEP_ASSIGNMENT(symbol, Operation)                                              \
  template <class E>                                                                        \
  LOCKSTEP_INLINE auto operator symbol(E&& operand) {                                       \
    return set(operations::Operation::node(this->self().node(), detail::node_of(operand))); \
  }                                                                                         \
  LOCKSTEP_REFUSES_CONST(symbol)
  LOCKSTEP_ASSIGNMENT(+=, Add)
  LOCKSTEP_ASSIGNMENT(-=, Subtract)
  LOCKSTEP_ASSIGNMENT(*=, Multiply)
  LOCKSTEP_ASSIGNMENT(/=, Divide)
  LOCKSTEP_ASSIGNMENT(%=, Remainder)
  LOCKSTEP_ASSIGNMENT(&=, And)
  LOCKSTEP_ASSIGNMENT(|=, Or)
  LOCKSTEP_ASSIGNMENT(^=, Xor)
  LOCKSTEP_ASSIGNMENT(<<=, ShiftLeft)
  LOCKSTEP_ASSIGNMENT(>>=, ShiftRight)
#undef LOCKSTEP_ASSIGNMENT

  LOCKSTEP_INLINE auto operator++() { return *this += 1; }
  LOCKSTEP_INLINE auto operator--() { return *this -= 1; }
  LOCKSTEP_INLINE auto operator++(int) { return step(1); }
  LOCKSTEP_INLINE auto operator--(int) { return step(-1); }

 protected:
  /// Gives the value of the assignment.
  template <class Node>
  LOCKSTEP_INLINE auto set(const Node& node) {
    if constexpr (Self::kIsSteady) {
      static_cast<Self&>(*this).assign(node);
      return detail::value_of(this->self().node());
    } else {
      parallel<T> value = detail::value_of(node);
      static_cast<Self&>(*this).assign(value.node());
      return value;
    }
  }

 private:
  LOCKSTEP_INLINE auto step(int by) {
    if constexpr (decltype(this->self().node())::kTraits == kInRegisters) {
      const auto old = this->self().snapshot();
      *this += by;
      return old;
    } else if constexpr (Self::kIsSteady && Self::kWraps) {
      return parallel_cast<T>((*this += by) - by);
    } else {
      parallel<T> old = this->self();
      *this += by;
      return old;
    }
  }
};

/// Declares `operator=` in a class that has `set(node)`.
#define LOCKSTEP_ASSIGNS_SCALARS(Self)                                                  \
  template <class E>                                                                    \
  LOCKSTEP_INLINE auto operator=(E&& value) {                                           \
    return this->set(detail::node_of(value));                                           \
  }                                                                                     \
  LOCKSTEP_INLINE auto operator=(const Self& value) { return this->set(value.node()); } \
  LOCKSTEP_REFUSES_CONST(=)

template <class Locator>
using PlaceFor = std::decay_t<decltype(Locator::locate(nullptr))>;

template <class Place>
inline constexpr bool kDiffersByPe = false;
template <class Pointer, bool kIsPeMemory>
inline constexpr bool kDiffersByPe<Each<Pointer, kIsPeMemory>> = true;

template <class T, class Locator>
struct Object<T, Locator, std::enable_if_t<std::is_scalar_v<T>>>
    : Assignable<Object<T, Locator>, T> {
  static constexpr bool kIsSteady = !kDiffersByPe<PlaceFor<Locator>>;
  static constexpr bool kWraps = !std::is_floating_point_v<T> && !std::is_same_v<T, bool>;

  Object() = default;
  Object(const Object&) = delete;
  LOCKSTEP_ASSIGNS_SCALARS(Object)

  [[nodiscard]] LOCKSTEP_INLINE auto node() const {
    return detail::place_of(*this).template load<T>();
  }
  template <class Node>
  LOCKSTEP_INLINE void assign(const Node& node) const {
    detail::place_of(*this).template store<T>(node);
  }
  LOCKSTEP_INLINE auto operator&() const { return detail::place_of(*this).template pointer<T>(); }

  typename Locator::template Bytes<T> lockstep_bytes;
};

/// An array that is a member, or that a parallel pointer leads to. Others are arrays of C++.
template <class T, std::size_t kLength, class Locator>
struct Object<T[kLength], Locator> : ParallelValue {
  Object() = default;
  Object(const Object&) = delete;

  /// The pointer to the first element.
  LOCKSTEP_INLINE auto operator+() const { return detail::place_of(*this).template pointer<T>(); }
  [[nodiscard]] LOCKSTEP_INLINE auto node() const { return detail::node_of(+*this); }
  LOCKSTEP_INLINE auto operator&() const {
    return detail::place_of(*this).template pointer<T[kLength]>();
  }
  template <class Index>
  LOCKSTEP_INLINE decltype(auto) operator[](Index&& index) const {
    if constexpr (kIsParallelValue<Index>) {
      return *(+*this + static_cast<Index&&>(index));
    } else {
      return detail::object_at<T>(
          detail::place_of(*this).moved(static_cast<Address>(index) * sizeof(T)));
    }
  }

  typename Locator::template Bytes<T[kLength]> lockstep_bytes;
};

/// The members of a parallel struct or union. PARALLEL_MEMBERS gives it those that have a name.
template <class T, class Locator, class = void>
struct Members {
  typename Locator::template Bytes<T> lockstep_bytes;
};

template <class Route, class Operand>
struct RemoteRecord;

namespace detail {

template <class T>
Block block_of(const T& uniform, std::enable_if_t<!kIsParallelValue<T>, int> /*unused*/ = 0) {
  return {false, runtime::address(&uniform)};
}

template <class T, class Locator>
Block block_of(const Object<T, Locator>& object) {
  return place_of(object).block();
}

template <class T, class E>
void copy_record(const Block& to, const E& from) {
  static_assert(std::is_same_v<T, E> || kIsParallelValue<E>, "a struct is set from its own type");
  if constexpr (std::is_same_v<T, E>) {
    copy_blocks(to, block_of(from), sizeof(T));
  } else {
    static_assert(std::is_same_v<T, typename E::LockstepRecord>, "these are different structs");
    if constexpr (std::is_void_v<typename E::LockstepRoute>) {
      copy_blocks(to, block_of(from), sizeof(T));
    } else {
      from.fetch(to);
    }
  }
  cells::end_statement();
}

}  // namespace detail

/// The names of this class's own members are ones that no struct of a program has.
template <class T, class Locator>
struct Object<T, Locator, std::enable_if_t<std::is_class_v<T> || std::is_union_v<T>>>
    : Members<T, Locator> {
  using LockstepRecord = T;
  using LockstepRoute = void;

  Object() = default;
  Object(const Object&) = delete;

  template <class E>
  const Object& operator=(const E& value) {  // NOLINT
    if constexpr (kIsParallelValue<E> && !std::is_same_v<PlaceFor<Locator>, Same>) {
      const parallel<T> copy = value;
      detail::copy_record<T>(detail::block_of(*this), copy);
    } else {
      detail::copy_record<T>(detail::block_of(*this), value);
    }
    return *this;
  }
  const Object& operator=(const Object& value) { return operator= <Object>(value); }  // NOLINT
  template <class E>
  void operator=(const E& /*value*/) const {  // NOLINT
    require_assignable<const E>();
  }
  LOCKSTEP_INLINE auto operator&() const { return detail::place_of(*this).template pointer<T>(); }
};

/// A T on each PE. It starts as 0.
template <class T>
class parallel : public Object<std::remove_cv_t<T>, Here> {
  using LockstepType = std::remove_cv_t<T>;
  using LockstepBase = Object<LockstepType, Here>;

 public:
  LOCKSTEP_INLINE parallel() { cells::clear(runtime::address(this), sizeof(T)); }
  LOCKSTEP_INLINE parallel(const parallel& value) : LockstepBase() { lockstep_start(value); }

  template <class E, class = std::enable_if_t<
                         kIsParallelValue<E> || std::is_same_v<E, LockstepType> ||
                         (std::is_scalar_v<LockstepType> && std::is_scalar_v<std::decay_t<E>>)>>
  LOCKSTEP_INLINE parallel(const E& value) {  // NOLINT(google-explicit-constructor)
    lockstep_start(value);
  }

  using LockstepBase::operator=;
  LOCKSTEP_INLINE decltype(auto) operator=(const parallel& value) {  // NOLINT
    return LockstepBase::operator=(value);
  }

 private:
  /// A uniform value goes to every PE, as the initialiser of a static must.
  template <class E>
  LOCKSTEP_INLINE void lockstep_start(const E& value) {
    const Address at = runtime::address(this);
    if constexpr (std::is_scalar_v<LockstepType>) {
      auto node = detail::node_of(value);
      detail::store<LockstepType>(at, node, true);
    } else {
      cells::clear(at, sizeof(T));
      const Flag* active = machine.active;
      // Whole planes are also quicker to copy than their active parts.
      if constexpr (!kIsParallelValue<E> || IsParallel<E>::value) machine.active = machine.everyone;
      detail::copy_record<LockstepType>({true, at}, value);
      machine.active = active;
    }
  }
};

/// A uniform array that is no longer may be shuffled, which is quicker than a gather.
inline constexpr std::size_t kLongestTable = 256;

/// `base[index]`, which C++ allows for an array or a pointer only if the subscript is uniform.
template <class Base, class Index>
LOCKSTEP_INLINE constexpr decltype(auto) indexed(Base&& base, Index&& index) {
  using Array = std::remove_reference_t<Base>;
  constexpr std::size_t kLength = std::extent_v<Array>;
  if constexpr (kIsParallelValue<Index> && !kIsInPe<Array> && kLength > 0 &&
                kLength <= kLongestTable) {
    const Table<std::remove_extent_t<Array>, kLength> table{{{}, runtime::address(+base)}};
    return *(detail::value_of(table) + static_cast<Index&&>(index));
  } else if constexpr (kIsParallelValue<Index>) {
    return *(static_cast<Base&&>(base) + static_cast<Index&&>(index));
  } else {
    return base[index];
  }
}

}  // namespace lockstep::port
