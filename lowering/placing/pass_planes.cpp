#include <fmt/format.h>

#include "ir/builder.h"
#include "ir/runtime_names.h"
#include "lowering/analysis/facts.h"
#include "lowering/passes.h"
#include "lowering/rewriting/planes.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

// A strip can carry one total on to the next, but segments wrap round, floats have an order of
// their own, and a combining send needs its result cleared first.
void hand_to_runtime(Stmt& stmt) {
  const auto call = [&](const char* name, Reduction op, std::vector<Expr> arguments,
                        Variable* result) {
    stmt.kind = RuntimeCall{fmt::format("{}<{}>", name, runtime_name_of(op)), std::move(arguments),
                            result, Role::kCollective};
  };
  if (const auto* send = stmt.as<Combine>()) {
    call("send_with", send->op, {send->value, send->destination}, send->result);
  } else if (const auto* scan = stmt.as<Scan>();
             scan != nullptr && (scan->ends || is_float(scan->result->type))) {
    call("scan", scan->op,
         {scan->value, scan->ends ? scan->ends : broadcast(constant(Type::kI8, 0))}, scan->result);
  }
}

}  // namespace

void pass_planes(Program& program) {
  VariableSet assigned;
  for (const Function* function : program.functions) assigned.merge(assigned_in(function->body));

  // A callee may change its parameters, and the statics that a caller might lend for them.
  const auto can_borrow = [&](const Function* callee, std::size_t index, const Expr& argument) {
    const Variable* lent = variable_of(argument);
    return callee != nullptr && lent != nullptr && !lent->is_static &&
           !assigned.contains(callee->parameters[index]);
  };
  for (Function* function : program.functions) {
    expand_stmts(function->body, [&](Stmt&& stmt, Block& out) {
      Builder builder(program, out);
      builder.location = stmt.location;
      builder.mask = stmt.mask;
      hand_to_runtime(stmt);
      const bool takes_lanes = callee_of(stmt) != nullptr && callee_of(stmt)->is_strip_form;
      if (auto* call = stmt.as<Call>(); call != nullptr && !takes_lanes) {
        for (std::size_t i = 0; i < call->arguments.size(); ++i) {
          Expr& argument = call->arguments[i];
          if (argument->parallel && !can_borrow(callee_of(stmt), i, argument)) {
            argument = in_new_plane(builder, argument, "argument");
          }
        }
      } else if (auto* service = stmt.as<RuntimeCall>()) {
        for (Expr& argument : service->arguments) {
          if (argument->parallel) argument = in_plane(builder, argument, "argument");
        }
      } else if (auto* transfer = stmt.as<Transfer>(); transfer != nullptr && !transfer->stride) {
        transfer->pe_address = in_plane(builder, transfer->pe_address, "argument");
        transfer->uniform_address = in_plane(builder, transfer->uniform_address, "argument");
      }
      out.push_back(std::move(stmt));
    });
  }
}

}  // namespace lockstep::lowering
