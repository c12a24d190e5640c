#include "lowering/analysis/dependence.h"
#include "lowering/passes.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

// With a longer reach, the rows that are in use at once no longer fit in the cache.
constexpr int kFar = 5;
constexpr std::int64_t kMostBytes = 1 << 16;

// The most rows that a fetch in the loop spans, up to kFar.
int reach_in(const Stmt& loop) {
  int reach = 0;
  for_each_stmt(loop, [&](const Stmt& stmt) {
    for_each_node(stmt, [&](const Expr& node) {
      if (node->as<Fetch>() != nullptr && node->parallel)
        reach = std::max(reach, distance_of(node).rows.value_or(kFar));
    });
  });
  return reach;
}

// Whether the statement itself neither needs earlier regions to have run, nor changes what they
// read.
bool lets_regions_wait(const Stmt& stmt) {
  if (const auto* region = stmt.as<Region>())
    return region->schedule == Region::Schedule::kAnyOrder;
  const Place* place = place_of(stmt);
  const bool changes_memory = place != nullptr && place->address && !is_parallel(stmt);
  const bool looks_at_pe = any_node(
      stmt, [](const Expr& node) { return node->as<Fetch>() != nullptr && !node->parallel; });
  const bool calls_out =
      calls_unknown_code(stmt) && (callee_of(stmt) == nullptr || !callee_of(stmt)->is_strip_form);
  return !names_volatile(stmt) && !changes_memory && !looks_at_pe && !calls_out &&
         !stmt.is<Send, RuntimeCall, Reduce, Scan, Transfer, Tile>();
}

int pe_bytes_of(const Stmt& loop) {
  VariableSet named;
  for_each_stmt(loop, [&](const Stmt& stmt) {
    for_each_variable(stmt, [&](Variable* variable) { named.insert(variable); });
  });
  std::int64_t bytes = 0;
  for (const Variable* variable : named) {
    if (variable->parallel && variable->home != Home::kRegister) bytes += variable->size;
  }
  for (const Access& access : accesses_in(loop)) {
    if (access.address->type == Type::kPeAddress && parts_of(access.address).root == nullptr)
      bytes += ir::size_of(access.type);
  }
  return static_cast<int>(std::clamp<std::int64_t>(bytes, 1, kMostBytes));
}

void tile(Block& block) {
  for (Stmt& stmt : block) {
    if (stmt.is<Region, Tile>()) continue;
    const bool can_wait =
        stmt.is<Loop>() && is_closed(stmt) && !any_stmt(stmt, std::not_fn(lets_regions_wait));
    const int reach = can_wait ? reach_in(stmt) : 0;
    if (reach > 0 && reach < kFar) {
      Stmt tiled{Tile{.skew = reach, .pe_bytes = pe_bytes_of(stmt)}, stmt.location};
      tiled.as<Tile>()->body.push_back(std::move(stmt));
      stmt = std::move(tiled);
    } else {
      for_each_warm_block(stmt, tile);
    }
  }
}

}  // namespace

void skew_tiles(Program& program) {
  for (Function* function : program.functions) tile(function->body);
}

}  // namespace lockstep::lowering
