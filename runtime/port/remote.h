// Fetches from other PEs and sends to them. A *route* names the other PE of each PE, with
// `view(strip, active)` for one of the runtime's views.
#pragma once

#include "sequencing.h"

namespace lockstep::port {

struct Torus : NodeOf<> {
  int east;
  int south;

  LOCKSTEP_INLINE void bind(Binding& /*binding*/) {}
  template <class S>
  LOCKSTEP_INLINE auto view(const S& strip, Predicate<S> /*active*/) const {
    return vec::on_torus(strip, east, south);
  }
};

/// A number of steps in one of the eight directions. A send along it may leave copies.
template <int kEast, int kSouth, bool kLeavesCopies>
struct Xnet : NodeOf<kUsesXnet> {
  int distance;

  LOCKSTEP_INLINE void bind(Binding& binding) const { binding.is_stencil &= distance == 1; }
  template <class S>
  LOCKSTEP_INLINE auto view(const detail::StencilStrip<S>& strip, Predicate<S> /*active*/) const {
    return vec::on_torus<kEast>(strip, kSouth);
  }
  template <class S>
  LOCKSTEP_INLINE auto view(const S& strip, Predicate<S> /*active*/) const {
    if constexpr (kEast == 0) return vec::on_torus<0>(strip, kSouth * distance);
    if constexpr (kEast != 0) return vec::on_torus(strip, kEast * distance, kSouth * distance);
  }
};

template <class Route>
inline constexpr bool kIsXnet = false;
template <int kEast, int kSouth, bool kLeavesCopies>
inline constexpr bool kIsXnet<Xnet<kEast, kSouth, kLeavesCopies>> = true;

template <class Route>
struct Copies : std::false_type {};
template <int kEast, int kSouth>
struct Copies<Xnet<kEast, kSouth, true>> : std::true_type {
  static constexpr int kStepEast = kEast;
  static constexpr int kStepSouth = kSouth;
};

template <int kStep>
struct Ring : NodeOf<> {
  LOCKSTEP_INLINE void bind(Binding& /*binding*/) {}
  template <class S>
  LOCKSTEP_INLINE auto view(const S& strip, Predicate<S> /*active*/) const {
    return vec::on_ring(strip, kStep);
  }
};

template <class A>
struct Router : WithOne<A> {
  template <class S>
  LOCKSTEP_INLINE auto view(const S& strip, Predicate<S> active) const {
    return vec::on_router(strip, detail::as<int>(this->a, strip, active));
  }
};

/// The number of the other PE.
template <class Route>
struct OtherPe : WithOne<Route, kHasState> {
  using Type = int;

  template <class S>
  LOCKSTEP_INLINE Lanes<int, S> run(const S& strip, Predicate<S> active) const {
    return this->a.view(strip, active).index();
  }
};

namespace detail {

template <class Route>
const int* other_pes(const Route& route) {
  return plane_of<int>(OtherPe<Route>{{{}, route}});
}

}  // namespace detail

/// The value that the operand has on the other PE.
template <class Route, class Operand>
struct Fetched : NodeOf<kCommunicates | (Operand::kTraits & ~(kIsComputed | kUsesXnet)), Route> {
  using Type = typename Operand::Type;
  Route route;
  Operand operand;
  const Lane<Type>* plane = nullptr;

  LOCKSTEP_INLINE void bind(Binding& binding) {
    if constexpr (Operand::kIsPlane) binding.is_fetched |= operand.at == binding.target;
    if constexpr ((Operand::kTraits & kMayFault) != 0) {
      const int* named = detail::other_pes(route);
      Level level(Level::kPart);
      level.set_named(named);
      plane = detail::plane_of<Type>(operand);
    } else {
      const Flag* active = std::exchange(machine.active, machine.everyone);
      plane = detail::plane_of<Type>(operand);
      machine.active = active;
    }
    route.bind(binding);
    if constexpr (kIsXnet<Route>) {
      binding.is_stencil &= binding.source == nullptr || binding.source == plane;
      binding.source = plane;
    }
  }
  template <class S>
  LOCKSTEP_INLINE Lanes<Type, S> run(const S& strip, Predicate<S> active) const {
    if constexpr (kIsXnet<Route> && detail::kIsStencil<S>) {
      return route.view(strip, active).load(static_cast<const Lane<Type>*>(strip.source));
    } else {
      return route.view(strip, active).load(plane);
    }
  }
};

namespace detail {

/// Moves the value to an inbox on each PE that the send reaches, and has those PEs assign it.
template <class Route, class Target, class T>
void send(const Route& route, Target& target, const parallel<T>& value) {
  const Address from = runtime::address(__builtin_addressof(value));
  parallel<T> inbox;
  const Address to = runtime::address(__builtin_addressof(inbox));
  if constexpr (Copies<Route>::value) {
    constexpr int kPiece = HWY_MIN(alignof(T), 8);
    for (Address done = 0; done < sizeof(T); done += kPiece) {
      runtime::xnet_copy_bytes(context(), kPiece,
                               cells::plane(to + done, kPiece, cells::Contents::kDropped),
                               cells::plane(from + done, kPiece), Copies<Route>::kStepEast,
                               Copies<Route>::kStepSouth, route.distance);
    }
    auto* is_reached = static_cast<int*>(cells::scratch(sizeof(int)));
    runtime::xnet_copy_reach(context(), is_reached, Copies<Route>::kStepEast,
                             Copies<Route>::kStepSouth, route.distance);
    Level level(Level::kPart);
    narrow(level.mask(), machine.everyone, Values<int>(is_reached));
    target = inbox;
  } else {
    const int* receivers = other_pes(route);
    copy_blocks({true, to, nullptr, receivers}, {true, from}, sizeof(T));
    Level level(Level::kPart);
    level.set_named(receivers);
    target = inbox;
  }
}

/// Sets the cell at `to` on the PEs that the send reaches.
template <class T, class Route>
[[gnu::noinline]] void send_to_cell(const Route& route, Address to, Address from) {
  // The route may read the cell that is set.
  const int* receivers = other_pes(route);
  const auto* values = static_cast<const T*>(cells::plane(from, sizeof(T)));
  auto* plane = static_cast<T*>(cells::plane(to, sizeof(T)));
  const Flag* active = machine.active;
  vec::Sender sender;
  for (auto strip = first_strip<StripFor<4>>(); strip.has_pes(); strip.advance()) {
    if (!has_any(strip, active)) continue;
    sender.send(vec::on_router(strip, strip.load(receivers)), plane, strip.load(values),
                strip.load_predicate(active));
  }
  cells::end_statement();
}

}  // namespace detail

/// A scalar on another PE. It can be assigned to if its operand can.
template <class Route, class Operand>
struct Remote : Assignable<Remote<Route, Operand>, typename detail::NodeFor<const Operand&>::Type> {
  using Node = detail::NodeFor<const Operand&>;
  using Type = typename Node::Type;
  static constexpr bool kIsSteady = false;
  static constexpr bool kWraps = false;

  Route route;
  Operand& operand;

  LOCKSTEP_INLINE Remote(const Route& route, Operand& operand) : route(route), operand(operand) {}
  LOCKSTEP_ASSIGNS_SCALARS(Remote)

  [[nodiscard]] LOCKSTEP_INLINE Fetched<Route, Node> node() const {
    return {{}, route, detail::node_of(operand)};
  }

  /// The value is that of a temporary, since the object is not steady.
  void assign(const Plane<Type>& value) const {
    require_assignable<Operand>();
    if constexpr (Node::kIsPlane && !Copies<Route>::value) {
      detail::send_to_cell<Lane<Type>>(route, operand.node().at, value.at);
    } else {
      detail::send(route, operand, *runtime::pointer<const parallel<Type>>(value.at));
    }
  }
};

/// A struct or a union on another PE.
template <class Route, class Operand>
struct RemoteRecord : ParallelValue {
  using LockstepRecord = Own<Copy<const Operand&>>;
  using LockstepRoute = Route;

  Route route;
  Operand& operand;

  RemoteRecord(const Route& route, Operand& operand) : route(route), operand(operand) {}

  template <class E>
  parallel<LockstepRecord> operator=(const E& source) {  // NOLINT
    parallel<LockstepRecord> value = source;
    detail::send(route, operand, value);
    return value;
  }
  auto operator=(const RemoteRecord& source) { return operator= <RemoteRecord>(source); }  // NOLINT

  void fetch(const Block& to) const {
    const parallel<int> owners = detail::value_of(OtherPe<Route>{{{}, route}});
    const int* named = detail::plane_of<int>(owners.node());
    if constexpr (IsParallel<std::remove_cv_t<Operand>>::value) {
      copy_blocks(to, {true, detail::block_of(operand).at, nullptr, named}, sizeof(LockstepRecord));
    } else {
      const auto copy = [&] {
        Level level(Level::kPart);
        level.set_named(named);
        return copy_of(operand);
      }();
      copy_blocks(to, {true, detail::block_of(copy).at, nullptr, named}, sizeof(LockstepRecord));
    }
  }
};

/// An operand that has calls or effects, and must wait until the other PEs are active.
template <class Evaluate>
struct Deferred {
  Evaluate evaluate;
};

template <class Evaluate>
Deferred(Evaluate) -> Deferred<Evaluate>;

template <class Operand>
inline constexpr bool kIsDeferred = false;
template <class Evaluate>
inline constexpr bool kIsDeferred<Deferred<Evaluate>> = true;

/// The same for the target of a send. `Evaluate` is never called, and only tells the type.
template <class Evaluate, class Assign>
struct DeferredTarget {
  using Copy = std::invoke_result_t<Evaluate>;
  Evaluate evaluate;
  Assign assign;

  void operator=(const Copy& inbox) const { assign(inbox); }  // NOLINT
};

template <class Evaluate, class Assign>
DeferredTarget(Evaluate, Assign) -> DeferredTarget<Evaluate, Assign>;

template <class Operand>
inline constexpr bool kIsDeferredTarget = false;
template <class Evaluate, class Assign>
inline constexpr bool kIsDeferredTarget<DeferredTarget<Evaluate, Assign>> = true;

template <class Route, class Target>
struct DeferredSend {
  Route route;
  const Target& target;

  template <class E>
  typename Target::Copy operator=(const E& source) const {  // NOLINT
    typename Target::Copy value = source;
    detail::send(route, target, value);
    return value;
  }
};

namespace detail {

template <class Operand>
LOCKSTEP_INLINE constexpr void require_not_computed() {
  if constexpr (kIsRecord<std::decay_t<Operand>>) {
    static_assert(!IsParallel<Operand>::value, "write there(...) round an operand that has a call");
  } else {
    static_assert((NodeFor<Operand>::kTraits & kIsComputed) == 0,
                  "write there(...) round an operand that has a call");
  }
}

template <class Route, class Operand>
LOCKSTEP_INLINE auto remote(const Route& route, Operand&& operand) {
  using Plain = std::remove_cv_t<std::remove_reference_t<Operand>>;
  if constexpr (kIsDeferred<Plain>) {
    const auto values = [&] {
      const int* named = other_pes(route);
      Level level(Level::kPart);
      level.set_named(named);
      return operand.evaluate();
    }();
    return copy_of(remote(route, values));
  } else if constexpr (kIsDeferredTarget<Plain>) {
    return DeferredSend<Route, Plain>{route, operand};
  } else {
    require_not_computed<Operand>();
    if constexpr (kIsRecord<Plain>) {
      return RemoteRecord<Route, std::remove_reference_t<Operand>>(route, operand);
    } else {
      return Remote<Route, std::remove_reference_t<Operand>>(route, operand);
    }
  }
}

}  // namespace detail

}  // namespace lockstep::port

/// Marks an operand of a fetch that the other PEs must evaluate for themselves.
#define there(...) (::lockstep::port::Deferred{LOCKSTEP_LATER(__VA_ARGS__)})

/// Marks the target of a send that the receivers must find for themselves.
#define found_there(...)                                                                           \
  (::lockstep::port::DeferredTarget{LOCKSTEP_LATER(__VA_ARGS__), [&](const auto& lockstep_inbox) { \
                                      (__VA_ARGS__) = lockstep_inbox;                              \
                                    }})
