#include "lowering/analysis/facts.h"
#include "lowering/passes.h"
#include "lowering/rewriting/copy.h"
#include "lowering/rewriting/read_first.h"

namespace lockstep::lowering {

using namespace ir;

void isolate_statements(Program& program) {
  pass_planes(program);
  read_before_writing(program, false);
  program.stage = Stage::kInRegions;
  for (Function* function : program.functions) {
    expand_stmts(function->body, [&](Stmt&& stmt, Block& out) {
      auto* guard = stmt.as<Guard>();
      if (guard != nullptr && guard->is_optional) return append(out, std::move(guard->body));
      if (stmt.is<Guard, Test>() && is_parallel(stmt))
        return ask_whole_array(program, std::move(stmt), out);
      out.push_back(std::move(stmt));
    });
    expand_stmts(function->body, [](Stmt&& stmt, Block& out) {
      if (!stmt.is<Assign, Send, Reduce, Scan>() || !is_parallel(stmt))
        return out.push_back(std::move(stmt));
      const Location location = stmt.location;
      Region region{.schedule = Region::Schedule::kInOrder};
      region.body.push_back(std::move(stmt));
      out.push_back({std::move(region), location});
    });
  }
}

}  // namespace lockstep::lowering
