#include <array>

#include "lowering/model/checks.h"
#include "lowering/model/passes.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

// As runtime::model::kGap: a pointer just outside one object is not inside the next.
constexpr std::int64_t kGap = 16;

void leave_gaps(const Program& program) {
  VariableSet variables(program.globals.begin(), program.globals.end());
  for (const Function* function : program.functions) variables.merge(locals_of(*function));
  for (Variable* variable : variables) {
    if (variable->parallel && variable->home == Home::kMemory) variable->size += kGap;
  }
}

}  // namespace

void add_checks(Program& program) {
  // An address that was never set is reported as that, and not as out of bounds.
  const std::array checks{check_unset(program), check_bounds(program), check_networks(),
                          check_transfers(program)};
  for (Function* function : program.functions) {
    if (function->linkage == Linkage::kImported) continue;
    Scratch scratch;
    Block entry;
    Probes opening(program, entry, scratch, function->location);
    for (const auto& check : checks) check->on_entry(*function, opening);

    expand_stmts(function->body, [&](Stmt&& stmt, Block& block) {
      if (role_of(stmt) == Role::kProbe) return block.push_back(std::move(stmt));
      Probes out(program, block, scratch, stmt.location);
      for (const auto& check : checks) check->before(stmt, out);
      if (!stmt.is<Call, RuntimeCall>()) return block.push_back(std::move(stmt));
      block.push_back(stmt);
      for (const auto& check : checks) check->after(stmt, out);
    });
    prepend(function->body, std::move(entry));
  }
  leave_gaps(program);
}

}  // namespace lockstep::lowering::model
