#include "lowering/model/memory_use.h"
#include "lowering/model/passes.h"
#include "lowering/model/probes.h"
#include "lowering/rewriting/copy.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

/// The arrays of variable length, by the temporary in which each gets its block.
VariableMap<const Variable*> variable_arrays_of(const Function& function) {
  VariableMap<const Variable*> arrays;
  for_each_stmt(function.body, [&](const Stmt& stmt) {
    const Variable* array = stmt.is<Assign>() ? assigned_variable(stmt) : nullptr;
    if (array == nullptr || !holds_variable_array(*array)) return;
    if (Variable* block = variable_of(stmt.as<Assign>()->value)) arrays[block] = array;
  });
  return arrays;
}

/// Hands a call of the heap in PE memory to the model.
void redirect(RuntimeCall& call, const VariableMap<const Variable*>& variable_arrays) {
  if (call.role == Role::kAllocateArray) {
    const Variable& array = *variable_arrays.at(call.result);
    const Layout& element = *array.layout->element;
    call.arguments.insert(call.arguments.begin(), {string(array.name), number(element.size),
                                                   number(original_size(element))});
  } else if (call.role == Role::kFree) {
    const Variable* given = variable_of(call.arguments[0]);
    if (given != nullptr && holds_variable_array(*given)) call.symbol = "free_local_pe_block";
  } else if (call.role != Role::kAllocate) {
    return;
  }
  call.symbol.insert(0, "model::");
}

void track(Program& program, Function& function) {
  std::int64_t frame_bytes = 0;
  for (const Variable* local : locals_of(function)) frame_bytes += original_size(*local);
  Variable* depth = program.new_temporary("call_depth", Type::kI32, false);
  const auto variable_arrays = variable_arrays_of(function);
  Scratch scratch;

  expand_stmts(function.body, [&](Stmt&& stmt, Block& block) {
    Probes out(program, block, scratch, stmt.location);
    const Function* callee = callee_of(stmt);
    if (stmt.is<Call>() && !calls_pure_function(stmt)) out.call("calling");
    if (auto* call = stmt.as<RuntimeCall>()) redirect(*call, variable_arrays);
    block.push_back(std::move(stmt));
    if (callee != nullptr && callee->returns_twice) out.call("return_to", {read(depth)});
  });

  Scope whole{program.new_id(), std::exchange(function.body, {})};
  renumber(program, whole.body, whole.id);
  Probes out(program, function.body, scratch, function.location);
  out.assign(depth, out.ask("enter", {string(function.name), constant(Type::kI64, frame_bytes)},
                            Type::kI32, false));
  out.add(std::move(whole));
  out.location = {};
  out.call("return_to", {binary(Binary::kSubtract, read(depth), number(1))});
}

}  // namespace

void track_calls(Program& program) {
  for (Function* function : program.functions) {
    if (function->linkage != Linkage::kImported && function != program.initializer) {
      track(program, *function);
    }
  }
}

}  // namespace lockstep::lowering::model
