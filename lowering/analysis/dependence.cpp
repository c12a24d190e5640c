#include "lowering/analysis/dependence.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace lockstep::lowering {

using namespace ir;

namespace {

// Beyond this many parts, an object counts as a whole.
constexpr std::size_t kMostParts = 48;

using Name = std::optional<std::string>;

std::string quoted(const Variable* variable) {
  if (variable == nullptr) return "memory behind a pointer";
  return variable->is_temporary ? "a value" : "'" + variable->name + "'";
}

Name common(const VariableSet& a, const VariableSet& b) {
  if (a.size() > b.size()) return common(b, a);
  for (Variable* variable : a) {
    if (b.contains(variable)) return quoted(variable);
  }
  return {};
}

template <class... Names>
Name first_of(const Names&... names) {
  Name found;
  ((found = found ? found : names), ...);
  return found;
}

bool reads_any(const Affine& form, const VariableSet& variables) {
  return std::ranges::any_of(form.terms, [&](const Affine::Term& term) {
    return lowering::reads_any(term.symbol, variables);
  });
}

bool is_excused(const Expr& fetched, Footprint::Excused excused) {
  if (excused == Footprint::Excused::kAlongRows) return stays_in_row(fetched);
  return excused == Footprint::Excused::kFromMemory && fetched->operands[0]->as<Load>() != nullptr;
}

void note_loads(const Expr& expr, Footprint::Excused excused, std::vector<Access>& found) {
  const auto* fetched = expr->as<Fetch>();
  const bool fetches_load = fetched != nullptr && expr->operands[0]->as<Load>() != nullptr;
  if (expr->as<Load>() != nullptr)
    found.push_back({Access::Kind::kLoad, expr->operands[0], expr->type});
  if (fetches_load && !fetched->is_apart) {
    found.push_back({is_excused(expr, excused) ? Access::Kind::kLoad : Access::Kind::kFetch,
                     expr->operands[0]->operands[0], expr->type});
  }
  for (const Expr& operand : expr->operands) {
    const bool is_source = fetches_load && &operand == &expr->operands.front();
    note_loads(is_source ? operand->operands[0] : operand, excused, found);
  }
}

std::vector<Access> own_accesses(const Stmt& stmt, Footprint::Excused excused) {
  std::vector<Access> found;
  for_each_expr(stmt, [&](const Expr& expr) { note_loads(expr, excused, found); });
  if (const Place* place = place_of(stmt); place != nullptr && place->address) {
    const bool is_own = stmt.is<Assign>() && place->address->type == Type::kPeAddress;
    found.push_back({is_own ? Access::Kind::kStore : Access::Kind::kScatter, place->address,
                     (*stored_value(stmt))->type});
  }
  if (const auto* reduce = stmt.as<Reduce>(); reduce != nullptr && reduce->series.totals) {
    found.push_back({Access::Kind::kScatter, offset(reduce->series.totals, reduce->series.index, 1),
                     Type::kU8});
  }
  return found;
}

}  // namespace

Distance distance_of(const Expr& fetch) {
  const auto steps = [&](std::size_t operand) -> std::optional<int> {
    constexpr std::int64_t kFar = 1 << 20;
    const auto count = integer_value(fetch->operands[operand]);
    if (!count) return {};
    return static_cast<int>(std::min(std::abs(*count), kFar));
  };
  constexpr int kShortestRow = 4;
  switch (fetch->as<Fetch>()->network) {
    case Network::kTorus:
    case Network::kPipeline:
      return {steps(1), steps(2)};
    case Network::kOneColumn:
      return {{}, 0};
    case Network::kOneRow:
      return {0, {}};
    case Network::kRaster:
      if (const auto count = steps(1)) return {{}, (*count + kShortestRow - 1) / kShortestRow};
      return {};
    default:
      return {};
  }
}

bool stays_in_row(const Expr& node) {
  return node->as<Fetch>() != nullptr && distance_of(node).rows == 0;
}

std::vector<Access> own_accesses(const Stmt& stmt) {
  return own_accesses(stmt, Footprint::Excused::kNone);
}

std::vector<Access> accesses_in(const Stmt& stmt) {
  std::vector<Access> found;
  for_each_stmt(stmt, [&](const Stmt& inner) {
    std::ranges::move(own_accesses(inner), std::back_inserter(found));
  });
  return found;
}

bool may_overlap(const PointsTo& points_to, const Access& a, const Access& b,
                 const VariableSet& changing) {
  MemorySet first;
  MemorySet second;
  first.add(points_to, a);
  second.add(points_to, b);
  return first.overlap(second, changing).has_value();
}

void MemorySet::add(Key key, const PointsTo::Object& object, const Part& part) {
  std::vector<Part>& parts = objects_.try_emplace(key, Parts{object}).first->second.parts;
  const auto covers_it = [&](const Part& known) {
    return !known.address && (known.piece == part.piece || known.piece.offsets == Offsets::any());
  };
  if (std::ranges::any_of(parts, covers_it)) return;
  parts.push_back(part);
  if (parts.size() > kMostParts) parts = {{{Offsets::any(), Type::kU8}}};
}

void MemorySet::add(const PointsTo& points_to, const Access& access) {
  const bool is_in_pe = access.address->type == Type::kPeAddress;
  Affine affine = Affine::of(access.address);
  const std::int64_t pe_step = is_in_pe ? 0 : affine.take(geometry(Geometry::kIndex));
  const bool has_form = affine.is_uniform() && is_plain_arithmetic(access.address);
  const auto form = has_form ? std::make_shared<const Affine>(std::move(affine)) : nullptr;
  for (const auto& [object, offsets] : points_to.of(access.address)) {
    // The form adds nothing where the offset is known.
    const bool is_known = offsets.step == 0 && object > PointsTo::kAnything;
    add({object, is_in_pe}, points_to.object(object),
        {{object > PointsTo::kAnything ? offsets : Offsets::any(), access.type},
         is_known ? nullptr : form,
         pe_step});
  }
}

void MemorySet::add(const MemorySet& other) {
  for (const auto& [key, entry] : other.objects_) {
    for (const Part& part : entry.parts) add(key, entry.object, part);
  }
}

void MemorySet::forget(const VariableSet& changed) {
  for (auto& [key, entry] : objects_) {
    for (Part& part : entry.parts) {
      if (part.address && reads_any(*part.address, changed)) part.address = nullptr;
    }
  }
}

Name MemorySet::reached_by_unknown(const MemorySet& other) const {
  for (const auto& [unknown, parts] : other.objects_) {
    if (unknown.first > PointsTo::kAnything) break;
    for (const auto& [key, entry] : objects_) {
      const bool is_reached = entry.object.is_escaped || unknown.first == PointsTo::kAnything;
      if (key != unknown && key.second == unknown.second && is_reached)
        return quoted(entry.object.variable);
    }
  }
  return {};
}

Name MemorySet::overlap(const MemorySet& other, const VariableSet& changing,
                        bool across_pes) const {
  if (objects_.size() > other.objects_.size()) return other.overlap(*this, changing, across_pes);
  const auto meet = [&](const Part& a, const Part& b) {
    if (!a.piece.meets(b.piece)) return false;
    if (!a.address || !b.address || reads_any(*a.address, changing) ||
        reads_any(*b.address, changing))
      return true;
    Affine ahead = *b.address;
    ahead.add(*a.address, -1);
    // Each PE may have an element of its own, as in `data[i + iproc]`.
    const int size = std::max(size_of(a.piece.type), size_of(b.piece.type));
    if (across_pes && a.pe_step == b.pe_step && std::abs(a.pe_step) >= size &&
        ahead.terms.empty() && ahead.constant == 0)
      return false;
    const Offsets apart{ahead.constant, std::gcd(ahead.step(), std::gcd(a.pe_step, b.pe_step)),
                        -Offsets::kFar, Offsets::kFar};
    return Piece{{}, a.piece.type}.meets({apart, b.piece.type});
  };
  for (const auto& [key, entry] : objects_) {
    const auto others = other.objects_.find(key);
    if (others != other.objects_.end() &&
        std::ranges::find_first_of(entry.parts, others->second.parts, meet) != entry.parts.end())
      return quoted(entry.object.variable);
  }
  return first_of(reached_by_unknown(other), other.reached_by_unknown(*this));
}

Footprint::Footprint(const PointsTo& points_to, const Stmt& stmt, Excused excused) {
  if (stmt.mask != nullptr && is_parallel(stmt)) read_.insert(stmt.mask);
  for_each_node(stmt, [&](const Expr& node) {
    if (Variable* variable = variable_of(node)) read_.insert(variable);
    Variable* source = node->as<Fetch>() != nullptr ? variable_of(node->operands[0]) : nullptr;
    if (source != nullptr && !is_excused(node, excused)) fetched_.insert(source);
  });
  note_memory(points_to, stmt, excused);
  FunctionSet seen;
  note_callee(points_to, callee_of(stmt), seen);

  if (Variable* variable = assigned_variable(stmt)) {
    written_.insert(variable);
    if (stmt.is<Send>()) sent_.insert(variable);
    if (stmt.is<Reduce>()) reduced_.insert(variable);
  }
  const Place* place = place_of(stmt);
  const auto* reduce = stmt.as<Reduce>();
  const bool collides = stmt.is<Send>() || (place != nullptr && place->address &&
                                            place->address->type == Type::kAddress);
  needs_order_ =
      collides || stmt.is<Scan>() || (reduce != nullptr && is_float(reduce->value->type));
  is_collective_ = reduce != nullptr ? !reduce->series.totals : needs_order_;
}

void Footprint::note_memory(const PointsTo& points_to, const Stmt& stmt, Excused excused) {
  for (const Access& access : own_accesses(stmt, excused)) {
    (access.writes() ? stored_ : loaded_).add(points_to, access);
    if (access.kind == Access::Kind::kFetch) fetched_memory_.add(points_to, access);
    // No strip looks at the totals of a series, so its parts cannot meet.
    if (access.kind == Access::Kind::kScatter && !stmt.is<Reduce>())
      scattered_.add(points_to, access);
  }
}

// A strip form shares nothing but memory with its caller.
void Footprint::note_callee(const PointsTo& points_to, Function* callee, FunctionSet& seen) {
  if (callee == nullptr || !callee->is_strip_form || !seen.insert(callee).second) return;
  Footprint inside;
  VariableSet locals;
  for_each_stmt(std::as_const(callee->body), [&](const Stmt& stmt) {
    for_each_variable(stmt, [&](Variable* variable) { locals.insert(variable); });
    inside.note_memory(points_to, stmt, Excused::kNone);
    inside.note_callee(points_to, callee_of(stmt), seen);
  });
  inside.forget(locals);
  loaded_.add(inside.loaded_);
  stored_.add(inside.stored_);
}

void Footprint::forget(const VariableSet& changed) {
  for (MemorySet* memory : {&loaded_, &stored_, &fetched_memory_, &scattered_})
    memory->forget(changed);
}

void Footprint::add(const Footprint& later) {
  if (!std::ranges::all_of(later.written_, &Variable::parallel)) forget(later.written_);
  for (const auto part : {&Footprint::read_, &Footprint::written_, &Footprint::fetched_,
                          &Footprint::sent_, &Footprint::reduced_}) {
    (this->*part).insert((later.*part).begin(), (later.*part).end());
  }
  for (const auto part : {&Footprint::loaded_, &Footprint::stored_, &Footprint::fetched_memory_,
                          &Footprint::scattered_}) {
    (this->*part).add(later.*part);
  }
  needs_order_ = needs_order_ || later.needs_order_;
  is_collective_ = is_collective_ || later.is_collective_;
}

Name Footprint::barrier_before(const Footprint& later) const {
  const auto meet = [&](const MemorySet& a, const MemorySet& b) {
    return a.overlap(b, later.written_);
  };
  if (const Name name =
          first_of(common(written_, later.fetched_), meet(stored_, later.fetched_memory_))) {
    return fmt::format("{} is fetched from other PEs after it is set", *name);
  }
  if (const Name name = meet(fetched_memory_, later.stored_)) {
    return fmt::format("{} is set after other PEs fetch it", *name);
  }
  const auto cross = [&](const MemorySet& a, const MemorySet& b) {
    return a.overlap(b, later.written_, true);
  };
  if (const Name name =
          first_of(common(sent_, later.read_), common(sent_, later.written_),
                   common(read_, later.sent_), common(written_, later.sent_),
                   cross(scattered_, later.loaded_), cross(scattered_, later.stored_),
                   cross(loaded_, later.scattered_), cross(stored_, later.scattered_))) {
    return fmt::format("other PEs store into {}", *name);
  }
  if (first_of(common(reduced_, later.read_), common(reduced_, later.written_),
               common(read_, later.reduced_), common(written_, later.reduced_))) {
    return "the result of a reduction is needed";
  }
  return {};
}

bool Footprint::must_read_first(bool may_swap) const {
  return first_of(stored_.overlap(fetched_memory_, {}), scattered_.overlap(loaded_, {}, true),
                  common(sent_, read_)) ||
         (!may_swap && common(written_, fetched_));
}

int Footprint::swaps() const {
  return static_cast<int>(std::ranges::count_if(
      fetched_, [&](Variable* variable) { return written_.contains(variable); }));
}

bool Footprint::depends_on(const Footprint& other) const {
  VariableSet changing = written_;
  changing.insert(other.written_.begin(), other.written_.end());
  return first_of(common(read_, other.written_), loaded_.overlap(other.stored_, changing),
                  stored_.overlap(other.stored_, changing))
      .has_value();
}

bool Footprint::is_independent_of(const Footprint& later) const {
  const VariableSet& changing = later.written_;
  return !first_of(common(written_, later.read_), common(read_, later.written_),
                   common(written_, later.written_), stored_.overlap(later.loaded_, changing),
                   loaded_.overlap(later.stored_, changing),
                   stored_.overlap(later.stored_, changing));
}

}  // namespace lockstep::lowering
