#include <algorithm>

#include "lowering/analysis/affine.h"
#include "lowering/analysis/facts.h"
#include "lowering/passes.h"
#include "lowering/rewriting/fold.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

/// On the PEs of `mask`, `variable` counts them from the uniform number `first` on.
struct Numbering {
  Variable* variable;
  Variable* mask;
  Expr first;
};

/// The two masks that a branch has made of `whole`.
struct Arms {
  Variable* whole;
  Variable* taken;
  Variable* others = nullptr;
};

class PackFinder {
 public:
  void visit(Block& block) {
    for (Stmt& stmt : block) {
      if (auto* guard = stmt.as<Guard>(); guard != nullptr && is_closed(stmt)) {
        // If it is skipped, no PE needs what it would have found out.
        visit(guard->body);
        continue;
      }
      for_each_block(stmt, [](Block& inner) { PackFinder().visit(inner); });
      if (auto* send = stmt.as<Send>()) make_pack(*send, stmt.mask);

      Variable* variable = assigned_variable(stmt);
      const auto* assign = variable != nullptr && variable->parallel ? stmt.as<Assign>() : nullptr;
      Expr first = stmt.is<Scan>() && !stmt.as<Scan>()->value ? constant(Type::kI32, 0) : nullptr;
      if (assign != nullptr) first = first_of(assign->value, stmt.mask);
      forget_changed(stmt);
      if (first) numberings_.push_back({variable, stmt.mask, first});
      if (assign != nullptr && variable->is_mask) note_arm(variable, assign->value);
    }
  }

 private:
  /// Where `value` starts, if it counts the PEs of `mask`; otherwise null.
  [[nodiscard]] Expr first_of(const Expr& value, const Variable* mask) const {
    if (!is_integer(value->type) || lane_size(value->type) != 4) return nullptr;
    for (const Numbering& each : numberings_) {
      Affine rest = Affine::of(value);
      if (each.mask != mask || rest.take(read(each.variable)) != 1 || !rest.is_uniform()) continue;
      const Expr first = fold(binary(Binary::kAdd, each.first, rest.value()));
      if (is_plain_arithmetic(first)) return first;
    }
    return nullptr;
  }

  void make_pack(Send& send, const Variable* mask) const {
    if (send.network != Network::kRouter || send.place.variable == nullptr) return;
    std::vector<Expr> route{first_of(send.route[0], mask)};
    for (const Arms& arms : arms_) {
      if (route.front() && route.back()) break;
      if (arms.whole == mask && arms.others != nullptr) {
        route = {first_of(send.route[0], arms.taken), read(arms.others),
                 first_of(send.route[0], arms.others)};
      }
    }
    if (!route.front() || !route.back()) return;
    send.network = Network::kPack;
    send.route = std::move(route);
  }

  void note_arm(Variable* mask, const Expr& value) {
    Variable* whole = value->is(Binary::kAnd) ? variable_of(value->operands[0]) : nullptr;
    for (Arms& arms : arms_) {
      const Expr rest = invert(read(arms.taken));
      if (same(value, arms.whole == nullptr ? rest : binary(Binary::kAnd, read(arms.whole), rest)))
        arms.others = mask;
    }
    arms_.push_back({nullptr, mask});
    if (whole != nullptr && whole != mask) arms_.push_back({whole, mask});
    constexpr std::size_t kMostArms = 16;
    if (arms_.size() > kMostArms) arms_.erase(arms_.begin(), arms_.end() - kMostArms);
  }

  [[nodiscard]] bool are_apart(const Variable* earlier, const Variable* later) const {
    return later != nullptr && std::ranges::any_of(arms_, [&](const Arms& arms) {
             return arms.taken == earlier && arms.others == later;
           });
  }

  void forget_changed(const Stmt& stmt) {
    if (any_stmt(stmt, std::mem_fn(&Stmt::is<Call, RuntimeCall, Label, Case>))) *this = {};
    const VariableSet assigned = assigned_in(stmt);
    const auto changes = [&](Variable* each) { return each != nullptr && assigned.contains(each); };
    const bool keeps_inactive = stmt.is<Assign>() && !stmt.as<Assign>()->may_overwrite;
    std::erase_if(numberings_, [&](const Numbering& each) {
      return (changes(each.variable) && !(keeps_inactive && are_apart(each.mask, stmt.mask))) ||
             changes(each.mask) || reads_any(each.first, assigned);
    });
    std::erase_if(arms_, [&](const Arms& arms) {
      return changes(arms.whole) || changes(arms.taken) || changes(arms.others);
    });
  }

  std::vector<Numbering> numberings_;
  std::vector<Arms> arms_;
};

}  // namespace

void find_packs(Program& program) {
  for (Function* function : program.functions) {
    if (any_stmt(function->body, std::mem_fn(&Stmt::is<Scan>))) PackFinder().visit(function->body);
  }
}

}  // namespace lockstep::lowering
