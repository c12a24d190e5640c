// The loops over the array that run an expression. Statements of one shape share one copy.
#pragma once

#include "level.h"
#include "nodes.h"

/// Marks the lambda that holds the loop of a pass.
#define LOCKSTEP_PASS __attribute__((always_inline))

namespace lockstep::port::detail {

template <class Node>
LOCKSTEP_INLINE Binding bind_to_array(Node& node, Address target = 0) {
  static_assert((Node::kTraits & kInRegisters) == 0,
                "this needs the whole array, and cannot be in a fused block: name the variable "
                "that it sets after 'fused', or move the statement out of the block");
  require_whole_array();
  Binding binding{target};
  node.bind(binding);
  return binding;
}

template <class S>
LOCKSTEP_INLINE S first_strip() {
  return vec::first_strip<S>(machine, 0, machine.shape.count);
}

/// Tests the flags as they are, which is quicker than testing the masks of several vectors.
template <class S>
LOCKSTEP_INLINE bool has_any(const S& strip, const Flag* pes) {
  return vec::any(vec::load_mask<1, S::kSize>(pes + strip.first));
}

/// A strip of a statement whose xnets all fetch one plane from the nearest PEs, on rows that are no
/// shorter than the strip.
template <class S>
struct StencilStrip : S {
  const void* source;
};

template <class S>
inline constexpr bool kIsStencil = false;
template <class S>
inline constexpr bool kIsStencil<StencilStrip<S>> = true;

/// Calls `run` with the first strip for a node that works in lanes of kBytes. A stencil has a loop
/// of its own, in which the fetches share their loads.
template <int kBytes, class Node, class Run>
LOCKSTEP_INLINE auto with_first_strip([[maybe_unused]] const Binding& binding, const Run& run) {
  using Long = StripFor<kBytes, kLongStrip>;
  if constexpr ((Node::kTraits & kUsesXnet) != 0) {
    const StencilStrip<Long> strip{first_strip<Long>(), binding.source};
    if (binding.is_stencil && strip.shape.columns >= Long::kSize) return run(strip);
  }
  constexpr bool kIsLight = (Node::kTraits & (kUsesXnet | kMayFault)) == 0;
  return run(first_strip<std::conditional_t<kIsLight, Long, StripFor<kBytes>>>());
}

/// Sets the `active` PEs of `to`. The others get the values of `old`, or any if that is null.
template <class T, class Node>
[[gnu::noinline]] void fill(Lane<T>* to, const Lane<T>* old, const Flag* active, const Node& bound,
                            const Binding& binding) {
  constexpr int kBytes = sizeof(typename Node::Type) == 8 ? 8
                         : (Node::kTraits & kCalls) != 0  ? 4
                                                          : sizeof(T);
  const Node node = bound;
  with_first_strip<kBytes, Node>(binding, [&](auto strip) LOCKSTEP_PASS {
    for (; strip.has_pes(); strip.advance()) {
      if (old == to && !has_any(strip, active)) continue;
      auto value = as<T>(node, strip, strip.load_predicate(active));
      if (old != nullptr) value = vec::select(strip.load_predicate(active), value, strip.load(old));
      strip.store(to, value);
    }
  });
}

/// A plane of the node's values on the `active` PEs, which lasts to the end of the statement.
template <class T, class Node>
const Lane<T>* plane_of(Node node, const Flag* active = machine.active) {
  [[maybe_unused]] const Binding binding = bind_to_array(node);
  if constexpr (Node::kIsPlane && std::is_same_v<Lane<typename Node::Type>, Lane<T>> &&
                !std::is_same_v<T, bool>) {
    return runtime::pointer<const Lane<T>>(node.at);
  } else {
    auto* values = static_cast<Lane<T>*>(cells::scratch(sizeof(T)));
    fill<T>(values, nullptr, active, node, binding);
    return values;
  }
}

/// The same in a plane that no store of the statement changes.
template <class T, class Node>
const Lane<T>* snapshot_of(const Node& node) {
  return plane_of<T>(Cast<T, Node>{{{}, node}});
}

/// A plane that is already found.
template <class T>
struct Values : Plane<T> {
  explicit Values(const void* plane) : Plane<T>{{}, runtime::address(plane)} {}
  LOCKSTEP_INLINE void bind(Binding& /*binding*/) {}
};

/// Sets the cell at `at` on the active PEs. If it is new, the others may get any value.
/// It binds the node in place, since a copy of what the caller has just stored would stall.
template <class T, class Node>
[[gnu::noinline]] void store(Address at, Node& node, bool is_new) {
  const Binding binding = bind_to_array(node, at);
  const Flag* active = machine.active;
  const bool keeps_others = !is_new && active != machine.everyone;
  // A node that follows each PE's own pointer finds its cells as it runs, and may find this one.
  const bool may_be_read = keeps_others || (Node::kTraits & kMayFault) != 0;
  const auto contents = is_new        ? cells::Contents::kNew
                        : may_be_read ? cells::Contents::kKept
                                      : cells::Contents::kDropped;
  auto* plane = static_cast<Lane<T>*>(cells::plane(at, sizeof(T), contents));
  auto* to = binding.is_fetched ? static_cast<Lane<T>*>(cells::scratch(sizeof(T))) : plane;
  fill<T>(to, keeps_others ? plane : nullptr, active, node, binding);
  if (binding.is_fetched) cells::adopt_scratch(at, sizeof(T));
  cells::end_statement();
}

/// Stores through each PE's own pointer, lowest PE first.
template <class T, bool kIsPeMemory>
[[gnu::noinline]] void store_each(const Address* pointers, Address offset, const T* values) {
  using S = StripFor<8>;
  for (S strip = first_strip<S>(); strip.has_pes(); strip.advance()) {
    const auto mask = strip.load_predicate(machine.active);
    const auto at = strip.load(pointers) + offset;
    if constexpr (kIsPeMemory) {
      cells::scatter(vec::spill(at).at, strip.first, vec::bits_of(mask), values + strip.first,
                     sizeof(T));
    } else {
      vec::scatter(at, strip.load(values), mask);
    }
  }
  cells::end_statement();
}

template <class Node, class S>
LOCKSTEP_INLINE auto flags_of(const Node& node, const S& strip, Predicate<S> active) {
  if constexpr (Node::kIsPredicate || Node::kIsUniform) {
    return vec::flags_of(predicate(node, strip, active));
  } else {
    return vec::flags_of(node.run(strip, active) != Lane<typename Node::Type>{0});
  }
}

/// Sets `to` to the PEs of `from` on which a bound node holds, and says whether there are any.
template <class Node>
[[gnu::noinline]] bool filter(Flag* to, const Flag* from, const Node& bound,
                              const Binding& binding) {
  const Node node = bound;
  return with_first_strip<4, Node>(binding, [&](auto strip) LOCKSTEP_PASS {
    // Bytes are quicker to combine than the masks of several vectors.
    auto seen = strip.spread(Flag());
    for (; strip.has_pes(); strip.advance()) {
      const auto flags = strip.load(from) & flags_of(node, strip, strip.load_predicate(from));
      strip.store(to, flags);
      seen = seen | flags;
    }
    return vec::any(seen != Flag());
  });
}

/// The PEs on which a condition of positions holds, such as `ixproc > 0`. Programs test the same
/// edges again and again, so the last result is kept.
template <class Node>
const Flag* region_of(Node node) {
  static Flag* const kRegion = Level::new_mask();
  static Uniforms last{{}, -1};
  Uniforms uniforms;
  Binding binding;
  binding.uniforms = &uniforms;
  node.bind(binding);
  if (!uniforms.equals(last)) filter(kRegion, machine.everyone, node, binding);
  last = uniforms;
  return kRegion;
}

/// Sets `to` to the PEs of `from` on which the node holds, and says whether there are any.
template <class Node>
[[gnu::noinline]] bool narrow(Flag* to, const Flag* from, Node&& node) {
  static_assert(!std::is_reference_v<Node>);
  if constexpr (Node::kTraits == 0) {
    return narrow(to, from, Values<Flag>(region_of(node)));
  } else {
    const Flag* own = std::exchange(machine.active, from);
    const Binding binding = bind_to_array(node);
    machine.active = own;
    const bool has_pes = filter(to, from, node, binding);
    cells::end_statement();
    return has_pes;
  }
}

/// The values of the active PEs, converted to T and combined; 0 if there are none.
template <runtime::Combine kOp, class T, class Node>
[[gnu::noinline]] T reduce(Node unbound) {
  using S = StripFor<sizeof(T) == 8 ? 8 : 4>;
  bind_to_array(unbound);
  const Node node = unbound;
  const Flag* active = machine.active;
  vec::Accumulator<S, kOp, Lane<T>> accumulator;
  S strip = first_strip<S>();
  for (; strip.has_pes(); strip.advance()) {
    const auto mask = strip.load_predicate(active);
    accumulator.add(strip, as<T>(node, strip, mask), mask);
  }
  runtime::Total<kOp, Lane<T>> total;
  accumulator.finish(strip, total);
  cells::end_statement();
  return static_cast<T>(total.result());
}

}  // namespace lockstep::port::detail
