#include "lowering/model/taint.h"

#include <algorithm>

#include "lowering/model/probes.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

/// Finds the source's scalars that a function may read before it sets them. Where it errs, it
/// errs towards missing a mistake.
class EarlyReads {
 public:
  explicit EarlyReads(const Function& function) : function_(function) {
    State state{{function.parameters.begin(), function.parameters.end()}};
    walk(function.body, state);
    note_return(state);
    // What the active PEs have set says nothing of the others.
    for (Variable* variable : exposed_variables(function.body)) {
      const bool is_parameter = std::ranges::count(function.parameters, variable) > 0;
      if (is_declared(variable) && (variable->parallel || !is_parameter)) found.insert(variable);
    }
  }

  VariableSet found;

 private:
  struct State {
    VariableSet set;
    bool is_reached = true;
  };

  static bool is_declared(const Variable* variable) {
    return !variable->is_temporary && !variable->is_static;
  }

  void note_return(const State& state) {
    Variable* result = function_.result;
    if (result != nullptr && state.is_reached && !state.set.contains(result)) found.insert(result);
  }

  void walk(const Block& block, State& state) {
    const State at_start = state;
    for (const Stmt& stmt : block) {
      for_each_node(stmt, [&](const Expr& node) {
        Variable* variable = variable_of(node);
        if (variable != nullptr && is_declared(variable) && !state.set.contains(variable)) {
          found.insert(variable);
        }
      });
      Variable* assigned = stmt.is<Assign>() ? assigned_variable(stmt) : nullptr;
      if (assigned != nullptr && (is_declared(assigned) || assigned == function_.result)) {
        state.set.insert(assigned);
      } else if (const auto* branch = stmt.as<If>()) {
        walk_arms(*branch, state);
      } else if (const auto* jump = stmt.as<Jump>()) {
        if (jump->target == kFunctionExit) note_return(state);
        state.is_reached = false;
      } else if (stmt.is<Case>()) {
        state = at_start;
      } else if (stmt.is<Label>()) {
        state = {{function_.parameters.begin(), function_.parameters.end()}};
      } else {
        for_each_block(stmt, [&](const Block& inner) {
          State inside = state;
          walk(inner, inside);
        });
      }
    }
  }

  void walk_arms(const If& branch, State& state) {
    State other = state;
    walk(branch.then_body, state);
    walk(branch.else_body, other);
    if (!state.is_reached) {
      state = std::move(other);
    } else if (other.is_reached) {
      std::erase_if(state.set, [&](Variable* variable) { return !other.set.contains(variable); });
    }
  }

  const Function& function_;
};

int likelihood(const std::optional<Taint>& taint) {
  return !taint ? 0 : 1 + (taint->fetched.line != 0 ? 1 : 0) + (taint->is_variable ? 2 : 0);
}

std::optional<Taint> about_memory(const Expr& address) {
  if (const Variable* root = parts_of(address).root; root != nullptr && !root->is_temporary) {
    return Taint{"'" + root->name + "'", {}, !root->is_static};
  }
  Expr base = unbroadcast(address);
  while (base->as<Offset>() != nullptr) base = unbroadcast(base->operands[0]);
  // A struct parameter or an array of variable length.
  if (const Variable* holder = variable_of(base);
      holder != nullptr && holder->is_temporary && holder->layout) {
    return Taint{"'" + holder->name + "'", {}, true};
  }
  return Taint{"the memory behind a pointer"};
}

}  // namespace

Taints::Taints(const Program& program) : open_functions_(addressed_functions(program)) {
  if (program.main != nullptr) open_functions_.insert(program.main);
  for (const Function* function : program.functions) {
    for (Variable* variable : EarlyReads(*function).found) {
      const std::string source = variable == function->result
                                     ? "the result of '" + function->name + "'"
                                     : "'" + variable->name + "'";
      taints_[variable] = {source, {}, true};
    }
  }
  for (bool has_spread = true; has_spread;) {
    has_spread = false;
    for (const Function* function : program.functions) {
      for_each_stmt(function->body, [&](const Stmt& stmt) { has_spread |= spread(stmt); });
    }
  }
}

Function* Taints::followed_callee(const Stmt& stmt) const {
  Function* callee = callee_of(stmt);
  const bool is_followed =
      callee != nullptr && callee->linkage != Linkage::kImported && !has_unknown_callers(callee);
  return is_followed ? callee : nullptr;
}

std::optional<Taint> Taints::about(const Expr& value, Location location) const {
  if (Variable* variable = variable_of(value)) {
    return has(variable) ? std::optional(taints_.at(variable)) : std::nullopt;
  }
  if (value->as<Load>() != nullptr) return about_memory(value->operands[0]);
  std::optional<Taint> likeliest;
  for (const Expr& operand : value->operands) {
    std::optional<Taint> taint = about(operand, location);
    if (likelihood(taint) > likelihood(likeliest)) likeliest = std::move(taint);
    if (value->as<Fetch>() == nullptr) continue;
    if (likeliest) likeliest->fetched = location;
    break;
  }
  return likeliest;
}

bool Taints::flow(const Expr& value, Variable* target, Location location, bool travels) {
  std::optional<Taint> taint = target != nullptr ? about(value, location) : std::nullopt;
  if (!taint) return false;
  if (travels) taint->fetched = location;
  if (has(target) && likelihood(taint) <= likelihood(taints_[target])) return false;
  taints_[target] = *taint;
  return true;
}

bool Taints::spread(const Stmt& stmt) {
  Variable* target = assigned_variable(stmt);
  const Location at = stmt.location;
  if (const auto* assign = stmt.as<Assign>()) return flow(assign->value, target, at, false);
  if (const auto* send = stmt.as<Send>()) return flow(send->value, target, at, true);
  if (role_of(stmt) == Role::kBroadcast) {
    return flow(stmt.as<RuntimeCall>()->arguments[0], target, at, true);
  }
  const Function* callee = followed_callee(stmt);
  if (callee == nullptr && !calls_pure_function(stmt)) return false;
  bool has_spread = callee != nullptr && callee->result != nullptr &&
                    flow(read(callee->result), target, at, false);
  const std::vector<Expr>& arguments = stmt.as<Call>()->arguments;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    has_spread |= flow(arguments[i], callee != nullptr ? callee->parameters[i] : target, at, false);
  }
  return has_spread;
}

}  // namespace lockstep::lowering::model
