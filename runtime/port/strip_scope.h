// Code that runs on one strip of PEs, with its masks and its scalars in registers. Fused blocks and
// fusable functions are made of it.
#pragma once

#include "control.h"

namespace lockstep::port {

/// One strip on its way through such code. It offers what WholeArray does.
template <class S>
struct StripScope {
  S strip;
  Predicate<S> active;
  bool is_call = false;       ///< Of a fusable function.
  Predicate<S> skipping{};    ///< The PEs that have left this turn of the innermost loop.
  Predicate<S> continuing{};  ///< Those of them that come back for the next.
  Predicate<S> returned{};
  /// Until a jump, those three are empty. GCC sees that from this flag, but not from the masks.
  bool has_jumped = false;

  template <class Node>
  [[nodiscard]] LOCKSTEP_INLINE Node bound(Node node) const {
    static_assert((Node::kTraits & kCommunicates) == 0,
                  "a statement that communicates cannot be in a fused block or a fusable function");
    // The caller's block may hold a newer value in its registers.
    if ((Node::kTraits & kHasState) != 0 && is_call) stop_at_memory_in_call();
    Binding binding;
    node.bind(binding);
    return node;
  }

  template <class T, class Node>
  [[nodiscard]] LOCKSTEP_INLINE Lanes<T, S> lanes_of(const Node& node) const {
    return detail::as<T>(bound(node), strip, active);
  }

  template <class C>
  LOCKSTEP_INLINE Predicate<S> where_holds(const C& condition) const {
    return active & detail::predicate(bound(detail::node_of(condition)), strip, active);
  }

  struct Branch {
    StripScope& scope;
    Predicate<S> before;
    Predicate<S> taken;
    int turn = 0;

    LOCKSTEP_INLINE bool has_turn() {
      if (++turn <= 2) return true;
      scope.active = scope.has_jumped ? vec::without(before, scope.skipping) : before;
      return false;
    }
    LOCKSTEP_INLINE bool runs_first_arm() {
      if (turn == 1 && !vec::any(scope.active = taken)) turn = 2;
      return turn == 1;
    }
    LOCKSTEP_INLINE bool runs_second_arm() {
      return vec::any(scope.active = vec::without(before, taken));
    }
  };

  struct Loop {
    StripScope& scope;
    Predicate<S> before;
    Predicate<S> outer_skipping;
    Predicate<S> outer_continuing;

    LOCKSTEP_INLINE ~Loop() {
      scope.active = before;
      if (!scope.has_jumped) return;
      scope.active = vec::without(before, scope.returned);
      scope.skipping = outer_skipping | scope.returned;
      scope.continuing = outer_continuing;
    }
    template <class C = bool>
    LOCKSTEP_INLINE bool passes(const C& condition = true) {
      if constexpr (kIsParallelValue<C>) {
        return vec::any(scope.active = scope.where_holds(condition));
      } else {
        return condition;
      }
    }
    LOCKSTEP_INLINE bool rejoins() {
      if (!scope.has_jumped) return true;
      scope.active = scope.active | scope.continuing;
      scope.skipping = scope.continuing = Predicate<S>{};
      return has_pes();
    }
    [[nodiscard]] LOCKSTEP_INLINE bool has_pes() const {
      return !scope.has_jumped || !scope.is_idle();
    }
  };

  template <class Result>
  struct Function {
    StripScope& scope;
    Result value;

    template <class E>
    LOCKSTEP_INLINE void leave(const E& result) {
      value = result;
      scope.returned = scope.returned | scope.active;
      scope.leave_loop();
    }
    [[nodiscard]] LOCKSTEP_INLINE Result result() const { return value; }
  };

  template <class C>
  LOCKSTEP_INLINE Branch new_branch(const C& condition) {
    return {*this, active, where_holds(condition)};
  }
  LOCKSTEP_INLINE Loop new_loop() {
    return {*this, active, std::exchange(skipping, Predicate<S>{}),
            std::exchange(continuing, Predicate<S>{})};
  }
  template <class Result>
  LOCKSTEP_INLINE Function<Result> new_function() {
    return {*this, Result()};
  }
  LOCKSTEP_INLINE void leave_loop() {
    skipping = skipping | std::exchange(active, Predicate<S>{});
    has_jumped = true;
  }
  LOCKSTEP_INLINE void leave_turn() {
    continuing = continuing | active;
    leave_loop();
  }
  [[nodiscard]] LOCKSTEP_INLINE bool is_idle() const { return !vec::any(active); }
};

/// The scope that a block or a function is in now. A variable that is declared there can find it
/// only through its type. As this is `static`, the compiler follows it, and then drops it.
template <class S, class Owner>
static StripScope<S>* scope_of;

/// It points to the lanes, since compilers copy a large tree of nodes through memory.
template <class T, int kSize>
struct InRegisters : NodeOf<kInRegisters> {
  using Type = T;
  const vec::Lanes<Lane<T>, kSize>* lanes;

  LOCKSTEP_INLINE void bind(Binding& /*binding*/) {}
  template <class S>
  LOCKSTEP_INLINE Lanes<T, S> run(const S& /*strip*/, Predicate<S> /*active*/) const {
    return *lanes;
  }
};

/// A temporary of the PEs of one strip.
template <class T, int kSize>
struct StripValue : Scalar<StripValue<T, kSize>> {
  vec::Lanes<Lane<T>, kSize> lanes;

  [[nodiscard]] LOCKSTEP_INLINE InRegisters<T, kSize> node() const { return {{}, &lanes}; }
};

/// A scalar variable of the PEs of one strip. It starts as 0.
template <class T, class S, class Owner>
class Register : public Assignable<Register<T, S, Owner>, T> {
  static_assert(std::is_scalar_v<T>, "a fused block or a fusable function declares scalars only");
  using Node = InRegisters<T, S::kSize>;

 public:
  using Type = T;
  static constexpr bool kIsSteady = true;

  LOCKSTEP_INLINE Register() : scope_(*scope_of<S, Owner>), lanes_{} {}
  LOCKSTEP_INLINE Register(const Register& value) : scope_(value.scope_), lanes_(value.lanes_) {}
  template <class E>
  LOCKSTEP_INLINE Register(const E& value)  // NOLINT(google-explicit-constructor)
      : Register(*scope_of<S, Owner>, detail::node_of(value)) {}
  LOCKSTEP_ASSIGNS_SCALARS(Register)

  [[nodiscard]] LOCKSTEP_INLINE Node node() const {
    check();
    return {{}, &lanes_};
  }
  [[nodiscard]] LOCKSTEP_INLINE StripValue<T, S::kSize> snapshot() const { return {{}, lanes_}; }
  template <class Source>
  LOCKSTEP_INLINE void assign(const Source& source) {
    check();
    lanes_ = vec::select(scope_.active, scope_.template lanes_of<T>(source), lanes_);
    is_changed_ = true;
  }

 protected:
  template <class Source>
  LOCKSTEP_INLINE Register(const StripScope<S>& scope, const Source& source)
      : scope_(scope), lanes_(scope.template lanes_of<T>(source)) {}

  LOCKSTEP_INLINE void store_if_changed(Lane<T>* plane) const {
    if (is_changed_) scope_.strip.store(plane, lanes_);
  }

 private:
  static constexpr unsigned kMark = 0x5EA1ED;

  /// In a block, a cast to `plural<T> *` makes a pointer to this class out of one to something
  /// else. For a real variable the compiler drops the test.
  LOCKSTEP_INLINE void check() const {
    if (mark_ != kMark) stop_at_cast_in_strip();
  }

  unsigned mark_ = kMark;
  const StripScope<S>& scope_;
  Lanes<T, S> lanes_;
  bool is_changed_ = false;
};

/// `Variable` takes the place of `plural` or `poly` in the code of a block or a function.
template <class S, class Owner>
struct OnStrip {
  template <class T>
  using Variable = Register<std::remove_cv_t<T>, S, Owner>;
};

}  // namespace lockstep::port
