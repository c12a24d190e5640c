#include "runtime/port/level.h"

#include <cstring>

#include "runtime/port/cells.h"

namespace lockstep::port {
namespace {

/// The flags of a few PEs. Those past the end of the array are 0 in every mask.
using Flags [[gnu::vector_size(16)]] = std::uint64_t;

int groups() { return (machine.shape.count + int{sizeof(Flags)} - 1) / int{sizeof(Flags)}; }

Flags* as_groups(const Flag* mask) { return reinterpret_cast<Flags*>(const_cast<Flag*>(mask)); }

/// Says whether the result has any PE.
template <class Operation>
bool combine(Flag* to, const Flag* one, const Flag* other, Operation operation) {
  Flags seen{};
  for (int at = 0, end = groups(); at < end; ++at) {
    seen |= as_groups(to)[at] = operation(as_groups(one)[at], as_groups(other)[at]);
  }
  return (seen[0] | seen[1]) != 0;
}

bool subtract(Flag* to, const Flag* one, const Flag* other) {
  return combine(to, one, other, [](Flags a, Flags b) { return a & ~b; });
}

void unite(Flag* to, const Flag* one, const Flag* other) {
  combine(to, one, other, [](Flags a, Flags b) { return a | b; });
}

void copy(Flag* to, const Flag* from) {
  if (from != nullptr) {
    std::memcpy(to, from, machine.shape.count);
  } else {
    std::memset(to, 0, machine.shape.count);
  }
}

Flag* scratch_mask() { return static_cast<Flag*>(cells::scratch(1)); }

}  // namespace

void intersect(Flag* to, const Flag* one, const Flag* other) {
  combine(to, one, other, [](Flags a, Flags b) { return a & b; });
}

Flag* Level::new_mask() {
  Flag* mask = machine.planes<Flag>();
  std::memset(mask + machine.shape.count, 0,
              runtime::pitch_of<Flag>(machine.shape) - machine.shape.count);
  return mask;
}

Level::Planes* Level::new_planes() { return new Planes{new_mask(), new_mask(), nullptr}; }

void Level::set(const Flag* pes) { copy(mask(), pes); }

void Level::set_named(const int* pes) {
  set(nullptr);
  Flag* named = mask();
  for (int pe = 0; pe < machine.shape.count; ++pe) {
    if (before_[pe] != 0) named[pes[pe]] = runtime::kOn;
  }
}

bool Level::invert() { return subtract(mask(), before_, mask()); }

void Level::hold_all() {
  set(nullptr);
  copy((*planes_)->waiting, before_);
  has_waiting_ = true;
}

void Level::admit(const Flag* pes) {
  if (!has_waiting_) return;
  Flag* waiting = (*planes_)->waiting;
  if (pes == nullptr) {
    unite(mask(), mask(), waiting);
    has_waiting_ = false;
    return;
  }
  Flag* arriving = scratch_mask();
  intersect(arriving, waiting, pes);
  unite(mask(), mask(), arriving);
  subtract(waiting, waiting, arriving);
}

Level& Level::find(Kind one, Kind other) {
  for (Level* level = innermost; level != nullptr; level = level->outer_) {
    if (level->kind_ == one || level->kind_ == other) return *level;
  }
  runtime::stop(nullptr, "a masked jump is not inside the masked loop or switch that it leaves");
}

Level& Level::just_inside(const Level* around) {
  Level* level = innermost;
  while (level->outer_ != around) level = level->outer_;
  return *level;
}

bool Level::has_all_inside() const {
  for (const Level* level = innermost; level != this; level = level->outer_) {
    if (level->kind_ == kAll) return true;
  }
  return false;
}

void Level::take_active(bool will_return) {
  Flag* waiting = (*planes_)->waiting;
  if (will_return && !std::exchange(has_waiting_, true)) copy(waiting, nullptr);

  // Inside an `all`, PEs are active that do not belong to this level.
  Flag* leaving = scratch_mask();
  const bool counts_waiting = has_waiting_ && !will_return;
  unite(leaving, mask(), counts_waiting ? waiting : mask());
  intersect(leaving, leaving, machine.active);

  for (Level* level = innermost; level != outer_; level = level->outer_) {
    const Planes& planes = **level->planes_;
    subtract(planes.mask, planes.mask, leaving);
    if (level->has_waiting_) subtract(planes.waiting, planes.waiting, leaving);
  }
  if (will_return) unite(waiting, waiting, leaving);
  cells::end_statement();
}

bool Level::is_idle() {
  return std::memchr(machine.active, runtime::kOn, machine.shape.count) == nullptr;
}

}  // namespace lockstep::port
