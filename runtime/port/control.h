// Statements under parallel control.
//
// The macros ask `lockstep_scope` for their objects. That name is the whole array here, and one
// strip inside a fused block, so the same words work in both.
#pragma once

#include "sequencing.h"

namespace lockstep::port {

/// Drives a loop of two turns, one for each arm of a `where`.
class Branch {
 public:
  template <class C>
  LOCKSTEP_INLINE explicit Branch(const C& condition)
      : level_(Level::kPart),
        has_pes_(detail::narrow(level_.mask(), level_.before(), detail::node_of(condition))) {}

  LOCKSTEP_INLINE bool has_turn() { return ++turn_ <= 2; }
  /// With no PE for the first arm, the first turn is the second arm's.
  LOCKSTEP_INLINE bool runs_first_arm() {
    if (turn_ == 1 && !has_pes_ && skips_idle_code()) turn_ = 2;
    return turn_ == 1;
  }
  LOCKSTEP_INLINE bool runs_second_arm() { return level_.invert() || !skips_idle_code(); }

 private:
  Level level_;
  bool has_pes_;
  int turn_ = 0;
};

/// A construct that starts with the PEs that were active, or with all.
class Scope : public Level {
 public:
  LOCKSTEP_INLINE explicit Scope(Kind kind) : Level(kind) {
    set(kind == kAll ? machine.everyone : before());
  }

  /// For a loop of one turn.
  LOCKSTEP_INLINE bool has_turn() { return !std::exchange(has_run_, true); }

  /// Takes out the PEs whose condition fails, and says whether the loop goes on.
  template <class C = bool>
  LOCKSTEP_INLINE bool passes(const C& condition = true) {
    if constexpr (kIsParallelValue<C>) {
      return detail::narrow(mask(), mask(), detail::node_of(condition));
    } else {
      return condition;
    }
  }

  /// Ends a turn of a loop, and says whether any PE is left in it.
  LOCKSTEP_INLINE bool rejoins() {
    admit();
    return has_pes_ = !is_idle();
  }
  [[nodiscard]] LOCKSTEP_INLINE bool has_pes() const { return has_pes_; }

 private:
  bool has_run_ = false;
  bool has_pes_ = true;
};

/// Goes through the body twice. The first turn only finds the PEs that no label names.
template <class T>
class Selection {
 public:
  template <class E>
  explicit Selection(const E& value) : value_(value), is_unmatched_(1) {}

  bool has_turn() {
    if (++turn_ == 1) level_.set(level_.before());
    if (turn_ == 2) level_.hold_all();
    return turn_ <= 2;
  }

  template <class... Labels>
  bool joins(Labels... labels) {
    const auto matches = (... || (value_ == static_cast<T>(labels)));
    if (turn_ == 1) is_unmatched_ &= !matches;
    return turn_ == 2 && admits(matches);
  }
  bool joins() { return turn_ == 2 && admits(is_unmatched_); }

 private:
  template <class C>
  bool admits(const C& condition) {
    level_.admit(detail::plane_of<Flag>((-!!condition).node(), level_.before()));
    cells::end_statement();
    return !Level::is_idle();
  }

  parallel<T> value_;
  parallel<char> is_unmatched_;
  Level level_{Level::kSwitch};
  int turn_ = 0;
};

template <class E>
Selection(const E&) -> Selection<Promoted<typename detail::NodeFor<const E&>::Type>>;

/// Lets a loop of one turn hold a `when`.
struct Once {
  bool is_due;
  LOCKSTEP_INLINE bool has_turn() { return std::exchange(is_due, false); }
};

/// A call that PEs return from at different times.
template <class Result>
class Function {
 public:
  using Stored = std::conditional_t<std::is_void_v<Result>, Nothing, Result>;

  void leave(const Stored& value) { leave<Stored, void>(value); }
  template <class E, class = std::enable_if_t<kIsParallelValue<Result>, E>>
  void leave(const E& value) {
    if (kIsParallelValue<Result> && scope_.has_all_inside()) {
      // A PE that is active only because of `all` may have returned already.
      Level owing(Level::kPart);
      intersect(owing.mask(), owing.before(), scope_.mask());
      result_ = value;
    } else {
      result_ = value;
    }
    leave();
  }
  void leave() { scope_.leave(); }

  Result result() {
    if constexpr (kIsParallelValue<Result>) scope_.set(scope_.before());
    if constexpr (!std::is_void_v<Result>) return result_;
  }

 private:
  Stored result_{};
  Scope scope_{Level::kFunction};
};

struct WholeArray {
  template <class C>
  LOCKSTEP_INLINE static Branch new_branch(const C& condition) {
    return Branch(condition);
  }
  LOCKSTEP_INLINE static Scope new_loop() { return Scope(Level::kLoop); }
  LOCKSTEP_INLINE static Scope new_scope(Level::Kind kind) { return Scope(kind); }
  template <class Result>
  LOCKSTEP_INLINE static Function<Result> new_function() {
    return {};
  }
  LOCKSTEP_INLINE static void leave_loop() { Level::find(Level::kLoop, Level::kSwitch).leave(); }
  LOCKSTEP_INLINE static void leave_turn() { Level::find(Level::kLoop, Level::kLoop).wait(); }
  LOCKSTEP_INLINE static bool is_idle() { return Level::is_idle(); }
};

}  // namespace lockstep::port

inline constexpr lockstep::port::WholeArray lockstep_scope;

/// Declares something for the statement that follows, and leaves `break` and `else` their meaning.
#define LOCKSTEP_WITH(...)                   \
  if ([[maybe_unused]] __VA_ARGS__; false) { \
  } else

#define where(...)                                                      \
  for (auto lockstep_branch = lockstep_scope.new_branch((__VA_ARGS__)); \
       lockstep_branch.has_turn();)                                     \
    if (lockstep_branch.runs_first_arm())
#define elsewhere                                \
  else if (!lockstep_branch.runs_second_arm()) { \
  }                                              \
  else

#define for_any(start, condition, ...)                                    \
  LOCKSTEP_WITH(auto lockstep_loop = lockstep_scope.new_loop())           \
  for (start; lockstep_loop.has_pes() && lockstep_loop.passes(condition); \
       lockstep_loop.rejoins() ? void(__VA_OPT__((__VA_ARGS__))) : void())
#define while_any(...) for_any(, (__VA_ARGS__), )
#define do_any LOCKSTEP_WITH(auto lockstep_loop = lockstep_scope.new_loop()) do
#define repeat_while(...) while (lockstep_loop.rejoins() && lockstep_loop.passes((__VA_ARGS__)))

#define masked_break lockstep_scope.leave_loop()
#define masked_continue lockstep_scope.leave_turn()

#define masked_function(...) \
  auto lockstep_function = lockstep_scope.template new_function<__VA_ARGS__>()
#define masked_return(...) lockstep_function.leave(__VA_OPT__((__VA_ARGS__)))
#define return_result return lockstep_function.result()
#define last_return(...) return masked_return(__VA_ARGS__), lockstep_function.result()
