// The rules of C and of the dialects that C++ has no words for: which operands are evaluated, on
// which PEs, and in what order.
#pragma once

#include "objects.h"

namespace lockstep::port {

/// Stands for the value of an expression of type void.
struct Nothing {};

template <class E, class = void>
struct CopyFor {
  using Type = std::decay_t<E>;
};
template <class E>
struct CopyFor<E, std::void_t<decltype(std::declval<E>().node())>> {
  using Node = std::decay_t<decltype(std::declval<E>().node())>;
  using Type =
      std::conditional_t<Node::kIsUniform, typename Node::Type, parallel<typename Node::Type>>;
};
template <class E, class = void>
struct CopyOfAny : CopyFor<E> {};
template <class E>
struct CopyOfAny<E, std::void_t<typename std::decay_t<E>::LockstepRecord>> {
  using Type = parallel<typename std::decay_t<E>::LockstepRecord>;
};

/// The type of a variable that can hold the value of an E.
template <class E>
using Copy = typename CopyOfAny<E>::Type;

/// The value as it is now. A parallel expression is otherwise worked out only when it is stored.
template <class E>
LOCKSTEP_INLINE Copy<E> copy_of(E&& value) {
  return value;
}

/// `(expression, Nothing())` is a copy of the expression's value, if it has one.
template <class E>
LOCKSTEP_INLINE Copy<E> operator,(E&& value, Nothing /*unused*/) {
  return value;
}

#define LOCKSTEP_LATER(...) [&] { return (__VA_ARGS__), ::lockstep::port::Nothing(); }

template <class E, class = void>
inline constexpr bool kIsRecord = std::is_class_v<E> ? !kIsParallelValue<E> : std::is_union_v<E>;
template <class E>
inline constexpr bool kIsRecord<E, std::void_t<typename E::LockstepRecord>> = true;

namespace detail {

template <class A, class B>
constexpr auto type_of_choice() {
  if constexpr (std::is_same_v<A, Nothing> || std::is_same_v<B, Nothing>) {
    return runtime::Identity<Nothing>();
  } else if constexpr (kIsRecord<A>) {
    return runtime::Identity<A>();
  } else {
    return runtime::Identity<Chosen<UniformType<A>, UniformType<B>>>();
  }
}

template <class T, class Arm>
LOCKSTEP_INLINE T arm_as(const Arm& arm) {
  if constexpr (std::is_same_v<T, Nothing>) {
    return (void)arm(), Nothing();
  } else if constexpr (std::is_pointer_v<T>) {
    return runtime::pointer<std::remove_pointer_t<T>>(node_of(arm()).value);
  } else {
    return arm();
  }
}

template <class Result, class Arm>
void run_arm(Result& result, bool has_pes, const Arm& arm) {
  if (!has_pes && skips_idle_code()) return;
  if constexpr (std::is_same_v<Result, Nothing>) {
    arm();
  } else {
    result = arm();
  }
}

/// Runs each arm with its own share of the PEs.
template <class C, class First, class Second>
auto branch(const C& condition, const First& first, const Second& second) {
  using A = decltype(first());
  using B = decltype(second());
  using T = typename decltype(type_of_choice<Own<A>, Own<B>>())::Type;
  constexpr bool kIsParallel = kIsParallelValue<C> || kIsParallelValue<A> || kIsParallelValue<B>;
  using Result = std::conditional_t<kIsParallel && !std::is_same_v<T, Nothing>, parallel<T>, T>;
  if constexpr (kIsParallelValue<C>) {
    Result result;
    Level level(Level::kPart);
    run_arm(result, narrow(level.mask(), level.before(), node_of(condition)), first);
    run_arm(result, level.invert(), second);
    return result;
  } else {
    return condition ? arm_as<Result>(first) : arm_as<Result>(second);
  }
}

}  // namespace detail

/// `condition ? a : b`, for operands that have no effects. Only the PEs that choose an operand can
/// fault in its parallel parts, but its uniform parts are always evaluated.
template <class C, class A, class B>
LOCKSTEP_INLINE constexpr auto select(C&& condition, A&& a, B&& b) {
  constexpr bool kIsUniform = !kIsParallelValue<C> && !kIsParallelValue<A> && !kIsParallelValue<B>;
  if constexpr (kIsUniform &&
                std::is_pointer_v<std::decay_t<A>> == std::is_pointer_v<std::decay_t<B>>) {
    return condition ? a : b;
  } else if constexpr (kIsUniform || kIsRecord<std::decay_t<A>>) {
    return detail::branch(condition, LOCKSTEP_LATER(a), LOCKSTEP_LATER(b));
  } else {
    return detail::value_of(Choice<detail::NodeFor<C>, detail::NodeFor<A>, detail::NodeFor<B>>{
        {},
        detail::node_of(static_cast<C&&>(condition)),
        detail::node_of(static_cast<A&&>(a)),
        detail::node_of(static_cast<B&&>(b))});
  }
}

/// Copies of values. Braces fill it from left to right.
template <class... Values>
struct InOrder;

template <>
struct InOrder<> {
  template <class Use, class... Earlier>
  LOCKSTEP_INLINE auto pass_to(const Use& use, Earlier&... earlier) {
    return use(earlier...);
  }
};

template <class First, class... Rest>
struct InOrder<First, Rest...> {
  First first;
  InOrder<Rest...> rest{};

  template <class Use, class... Earlier>
  LOCKSTEP_INLINE auto pass_to(const Use& use, Earlier&... earlier) {
    return rest.pass_to(use, earlier..., first);
  }
};

template <class... Values>
InOrder(Values&&...) -> InOrder<Copy<Values>...>;

/// Converts a float to an integer as the dialects do. C++ leaves it open where it does not fit.
template <class T, class Real>
constexpr T saturated(Real value) {
  return static_cast<T>(runtime::convert<Number<T>>(value));
}

/// Converts to whichever pointer, integer or enum is wanted, as C does with no cast.
template <class From>
struct Implicit {
  From value;

  template <class To, class = std::enable_if_t<std::is_scalar_v<To>>>
  constexpr operator To() const {  // NOLINT(google-explicit-constructor)
    if constexpr (std::is_pointer_v<From> == std::is_pointer_v<To>) {
      return (To)value;  // NOLINT(google-readability-casting)
    } else {
      return (To)(std::intptr_t)value;  // NOLINT(google-readability-casting)
    }
  }
};

template <class From>
constexpr Implicit<From> as_in_c(From value) {
  return {value};
}

/// Calls whichever of the functions `pointer` leads to, with the arguments converted for its own
/// parameters. It stands for a call through a pointer with no prototype.
template <auto kFunction, auto... kOthers, class Pointer, class... Arguments>
auto call_one_of(Pointer pointer, const Arguments&... arguments) {
  if (runtime::address(pointer) != runtime::address(kFunction)) {
    if constexpr (sizeof...(kOthers) > 0) return call_one_of<kOthers...>(pointer, arguments...);
    runtime::stop(nullptr, "call_one_of: the pointer leads to none of the listed functions");
  }
  const auto passed = [](const auto& argument) -> decltype(auto) {
    if constexpr (std::is_pointer_v<std::decay_t<decltype(argument)>>) {
      return as_in_c(+argument);
    } else {
      return argument;
    }
  };
  return kFunction(passed(arguments)...);
}

/// The arithmetic that C allows on a variable of an enum.
namespace enums {

template <class E>
using IfEnum = std::enable_if_t<std::is_enum_v<E>, E>;

#define LOCKSTEP_ENUM_ASSIGNMENT(symbol)                                                 \
  template <class E, class Operand, class = std::enable_if_t<std::is_scalar_v<Operand>>> \
  IfEnum<E>& operator symbol##=(E & variable, Operand operand) {                         \
    return variable = static_cast<E>(Number<E>(variable) symbol operand);                \
  }
LOCKSTEP_ENUM_ASSIGNMENT(+)
LOCKSTEP_ENUM_ASSIGNMENT(-)
LOCKSTEP_ENUM_ASSIGNMENT(&)
LOCKSTEP_ENUM_ASSIGNMENT(|)
LOCKSTEP_ENUM_ASSIGNMENT(^)
#undef LOCKSTEP_ENUM_ASSIGNMENT

template <class E>
IfEnum<E>& operator++(E& variable) {
  return variable += 1;
}
template <class E>
IfEnum<E>& operator--(E& variable) {
  return variable -= 1;
}
template <class E>
IfEnum<E> operator++(E& variable, int) {
  return std::exchange(variable, static_cast<E>(variable + 1));
}
template <class E>
IfEnum<E> operator--(E& variable, int) {
  return std::exchange(variable, static_cast<E>(variable - 1));
}

}  // namespace enums

}  // namespace lockstep::port

/// `condition ? a : b`, `a && b` and `a || b`, which evaluate each operand on the PEs that reach
/// it.
#define choose(condition, a, b) \
  ::lockstep::port::detail::branch(condition, LOCKSTEP_LATER(a), LOCKSTEP_LATER(b))
#define and_then(a, b) choose(a, (b) != 0, 0)
#define or_else(a, b) choose(a, 1, (b) != 0)

/// `a OPERATOR b` and `function(arguments)`, with the operands evaluated from left to right.
#define in_order(a, OPERATOR, b)                                                    \
  (::lockstep::port::InOrder{a, b}.pass_to([](auto& lockstep_a, auto& lockstep_b) { \
    return ::lockstep::port::copy_of(lockstep_a OPERATOR lockstep_b);               \
  }))
#define call_in_order(function, ...)                                              \
  (::lockstep::port::InOrder{__VA_ARGS__}.pass_to([&](auto&... lockstep_values) { \
    return function(lockstep_values...), ::lockstep::port::Nothing();             \
  }))
