#include <algorithm>
#include <numeric>

#include "lowering/analysis/dependence.h"
#include "lowering/passes.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

void mark_constants(Program& program, const PointsTo& points_to) {
  VariableSet changed;
  const auto change = [&](int object) {
    if (Variable* variable = points_to.object(object).variable) changed.insert(variable);
  };
  for (int object = 0; object < points_to.count(); ++object) {
    if (points_to.object(object).is_escaped || points_to.object(object).is_transferred)
      change(object);
  }
  for (const Function* function : program.functions) {
    changed.merge(assigned_in(function->body));
    for_each_stmt(function->body, [&](const Stmt& stmt) {
      const Place* place = place_of(stmt);
      if (place == nullptr || !place->address) return;
      for (const auto& [object, offsets] : points_to.of(place->address)) change(object);
    });
  }
  for (Variable* variable : program.globals) {
    variable->is_constant = !variable->parallel && !variable->is_volatile &&
                            variable->linkage == Linkage::kInternal && !changed.contains(variable);
  }
}

Expr without_alignment_test(const Expr& node, const PointsTo& points_to) {
  const Expr address = address_tested_in(node);
  if (!address || !is_plain_arithmetic(address)) return node;
  const std::int64_t bits = *integer_value(node->operands[1]);
  const bool is_aligned = std::ranges::all_of(points_to.of(address), [&](const auto& target) {
    const auto& [object, offsets] = target;
    const int alignment = points_to.object(object).alignment;
    return bits < std::gcd(std::gcd(offsets.first, offsets.step), alignment);
  });
  if (!is_aligned) return node;
  const Expr zero = constant(node->type, 0);
  return node->parallel ? broadcast(zero) : zero;
}

}  // namespace

void fold_memory(Program& program) {
  const PointsTo points_to(program);
  mark_constants(program, points_to);
  for (Function* function : program.functions)
    rewrite(function->body,
            [&](const Expr& node) { return without_alignment_test(node, points_to); });
}

}  // namespace lockstep::lowering
