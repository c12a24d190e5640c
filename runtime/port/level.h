// The active set, as a stack with a level for each construct that changes it.
#pragma once

#include "state.h"

namespace lockstep::port {

/// Its PEs are the active ones for as long as it lives, or until an inner level starts.
class Level {
 public:
  enum Kind : std::uint8_t { kPart, kLoop, kSwitch, kFunction, kAll };

  /// Leaves the mask for the caller to fill.
  explicit Level(Kind kind) : outer_(innermost), before_(machine.active), kind_(kind) {
    require_whole_array();
    planes_ = outer_ != nullptr ? &(*outer_->planes_)->inner : &outermost_planes;
    if (*planes_ == nullptr) *planes_ = new_planes();
    innermost = this;
    machine.active = mask();
  }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() {
    innermost = outer_;
    machine.active = before_;
  }

  [[nodiscard]] Flag* mask() const { return (*planes_)->mask; }
  /// The active set outside the construct.
  [[nodiscard]] const Flag* before() const { return before_; }

  /// Null stands for nobody.
  void set(const Flag* pes);
  /// Makes the PEs active that the active ones of `before()` name.
  void set_named(const int* pes);
  /// Swaps the active PEs for the others of `before()`, and says whether there are any.
  bool invert();

  /// The PEs of `before()` wait, and none is active.
  void hold_all();
  /// The waiting PEs that have a flag in `pes` become active; null stands for all of them.
  void admit(const Flag* pes = nullptr);

  /// The innermost level of one of the two kinds, inside `around` if that is given the outermost.
  static Level& find(Kind one, Kind other);
  static Level& just_inside(const Level* around);
  static const Level* current() { return innermost; }

  /// Whether an `all` lies between here and the innermost level.
  [[nodiscard]] bool has_all_inside() const;
  /// Switches the active PEs off until this level ends.
  void leave() { take_active(false); }
  /// Switches them off until the next admit().
  void wait() { take_active(true); }

  static bool is_idle();

  /// A plane for an active set, which lasts as long as the program.
  static Flag* new_mask();

 private:
  struct Planes {
    Flag* mask;
    Flag* waiting;
    Planes* inner;
  };

  static Planes* new_planes();
  void take_active(bool will_return);

  inline static Level* innermost = nullptr;
  inline static Planes* outermost_planes = nullptr;

  Level* outer_;
  const Flag* before_;
  Planes** planes_;
  Kind kind_;
  bool has_waiting_ = false;
};

/// Sets `to` to the PEs that are in both.
void intersect(Flag* to, const Flag* one, const Flag* other);

}  // namespace lockstep::port
