#include "ir/builder.h"
#include "lowering/analysis/fusion.h"
#include "lowering/analysis/shape.h"
#include "lowering/passes.h"
#include "lowering/rewriting/memory.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

// Whether the statement itself keeps to its own PEs, and changes nothing that strips share.
bool keeps_to_itself(const Stmt& stmt) {
  const Variable* assigned = assigned_variable(stmt);
  if (assigned != nullptr && assigned->is_static && !assigned->parallel) return false;
  const bool has_uniform_array = any_node(stmt, [](const Expr& node) {
    const auto* address = node->as<AddressOf>();
    return address != nullptr && !address->variable->parallel && !address->variable->is_static;
  });
  const Place* place = place_of(stmt);
  const bool stores_uniform =
      place != nullptr && place->address && place->address->type == Type::kAddress;
  return !stmt.is<Send, Reduce, Scan, Combine, All, Label>() && !fetches(stmt) &&
         !has_uniform_array && !stores_uniform;
}

// Work on one row or column is better off in a region of its own, which leaves the others out.
bool works_on_lines(const Function& function) {
  const MaskShapes shapes(function.body);
  return !any_stmt(function.body, [&](const Stmt& stmt) {
    const bool works = stmt.is<Call>() || (stmt.is<Assign>() && is_parallel(stmt));
    return works && !shapes.box(MaskShapes::limit_of(stmt)).is_thin();
  });
}

bool may_have_strip_form(const Program& program, const Function& function) {
  return function.linkage != Linkage::kImported && &function != program.main &&
         &function != program.initializer &&
         (function.result == nullptr || function.result->parallel) &&
         !any_stmt(function.body, std::not_fn(keeps_to_itself)) &&
         (has_few_strips(program.machine) || !works_on_lines(function));
}

bool is_one_region(const Program& program, const PointsTo& points_to, const Function& function) {
  // A strip with nobody left may stop anywhere, so the whole body is judged as a guarded one.
  Function guarded = function;
  guarded.body = {{Guard{.body = function.body, .ends = kFunctionExit}}};
  return !Fusion(program, points_to, guarded).of(guarded.body.front()).obstacle;
}

// Recursion is assumed to be fine until a function is found that cannot be fused.
void choose(Program& program) {
  FunctionSet called;
  for (const Function* function : program.functions) {
    for_each_stmt(function->body, [&](const Stmt& stmt) {
      if (Function* callee = callee_of(stmt)) called.insert(callee);
    });
  }
  for (Function* function : called) {
    function->is_strip_form =
        may_have_strip_form(program, *function) && any_stmt(function->body, [](const Stmt& stmt) {
          return is_parallel(stmt) || (stmt.is<Call>() && stmt.as<Call>()->hands_over_mask);
        });
  }
  const PointsTo points_to(program);
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (Function* function : program.functions) {
      if (!function->is_strip_form || is_one_region(program, points_to, *function)) continue;
      function->is_strip_form = false;
      has_changed = true;
    }
  }
}

// Pointers to the function, and plain C, still reach it under its name with the whole array.
Function* move_behind_wrapper(Program& program, Function& function) {
  Function* inner = program.add_function(function);
  inner->linkage = Linkage::kInternal;
  inner->stands_for = nullptr;
  function.is_strip_form = false;
  function.body.clear();
  Builder builder(program, function.body);
  builder.location = function.location;
  if (function.entry_mask != nullptr)
    builder.mask = function.entry_mask = program.add_variable(*function.entry_mask);
  if (function.result != nullptr) function.result = program.add_variable(*function.result);
  Call call{address_of(inner), {}, function.result};
  for (Variable*& parameter : function.parameters) {
    parameter = program.add_variable(*parameter);
    call.arguments.push_back(read(parameter));
  }
  builder.add(std::move(call));
  return inner;
}

}  // namespace

void make_strip_forms(Program& program) {
  choose(program);
  std::map<const Function*, Function*> moved;
  for (Function* function : addressed_functions(program)) {
    if (function->is_strip_form) moved[function] = move_behind_wrapper(program, *function);
  }
  VariableSet statics;
  for (Function* function : program.functions) {
    for_each_stmt(function->body, [&](Stmt& stmt) {
      if (moved.contains(callee_of(stmt)))
        stmt.as<Call>()->callee = address_of(moved.at(callee_of(stmt)));
      if (callee_of(stmt) != nullptr && callee_of(stmt)->is_strip_form)
        stmt.as<Call>()->hands_over_mask = false;
      if (!function->is_strip_form) return;
      for_each_variable(stmt, [&](Variable* variable) {
        if (variable->is_static && variable->home == Home::kValue) statics.insert(variable);
      });
    });
  }
  // A caller's region may hold any other variable in a register, where the callee would miss it.
  move_to_memory(program, statics);
}

}  // namespace lockstep::lowering
