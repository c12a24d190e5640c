#include "lowering/rewriting/jumps.h"

#include <algorithm>

#include "lowering/analysis/facts.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

// Deeper branches would keep more masks alive than the jumps do.
constexpr int kDeepest = 12;

struct JumpRemover {
  bool skips_idle_code;
  Jump end;

  // An unmasked jump also skips the other arm of a parallel `if`.
  [[nodiscard]] bool goes_to_end(const Stmt& stmt, bool is_under_parallel) const {
    const auto* jump = stmt.as<Jump>();
    return jump != nullptr && jump->target == end.target && jump->continues == end.continues &&
           (jump->masked || !is_under_parallel);
  }

  // The arm of the statement that the rest of its block can move to, if there is one.
  Block* arm_for_rest(Stmt& stmt, bool is_under_parallel) const {
    auto* branch = stmt.as<If>();
    if (branch == nullptr) return nullptr;
    const auto jumps = [&](const Block& arm) {
      return !arm.empty() &&
             goes_to_end(arm.back(), is_under_parallel || branch->condition->parallel) &&
             (skips_idle_code || !arm.back().as<Jump>()->masked);
    };
    if (jumps(branch->then_body)) return &branch->else_body;
    return jumps(branch->else_body) ? &branch->then_body : nullptr;
  }

  void visit(Block& block, bool is_under_parallel, int depth) const {
    const auto must_stay = [](const Stmt& stmt) {
      return stmt.is<Test>() || any_stmt(stmt, std::mem_fn(&Stmt::is<Label, Goto, Case>));
    };
    for (auto at = block.begin(); at != block.end() && depth < kDeepest; ++at) {
      Block* arm = arm_for_rest(*at, is_under_parallel);
      if (arm == nullptr || std::any_of(at, block.end(), must_stay)) continue;
      std::move(at + 1, block.end(), std::back_inserter(*arm));
      block.erase(at + 1, block.end());
      break;
    }
    if (block.empty()) return;
    if (goes_to_end(block.back(), is_under_parallel)) {
      block.pop_back();
    } else if (auto* branch = block.back().as<If>()) {
      for (Block* arm : {&branch->then_body, &branch->else_body})
        visit(*arm, is_under_parallel || branch->condition->parallel, depth + 1);
    }
  }
};

}  // namespace

void remove_jumps_to_end(const Program& program, Block& block, const Jump& end) {
  JumpRemover{program.skips_idle_code, end}.visit(block, false, 0);
}

}  // namespace lockstep::lowering
