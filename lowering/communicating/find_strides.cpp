#include <algorithm>

#include "ir/builder.h"
#include "lowering/analysis/facts.h"
#include "lowering/passes.h"
#include "lowering/rewriting/fold.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

// Whether the value grows by the same amount from each PE to the next.
bool is_linear(const Expr& value) {
  if (!value->parallel || value->is(Geometry::kIndex)) return true;
  const std::vector<Expr>& operands = value->operands;
  const bool is_sum =
      value->is(Binary::kAdd) || value->is(Binary::kSubtract) || value->as<Offset>() != nullptr ||
      value->is(Unary::kConvert) || value->is(Unary::kBroadcast) ||
      (value->is(Binary::kShiftLeft) && !operands[1]->parallel) ||
      (value->is(Binary::kMultiply) && operands[0]->parallel != operands[1]->parallel);
  return is_sum && !is_float(value->type) && size_of(value->type) >= 4 &&
         std::ranges::all_of(operands, is_linear);
}

Expr on_pe(const Expr& value, int pe) {
  return fold(rewrite(value, [&](const Expr& node) {
    if (node->is(Unary::kBroadcast)) return node->operands[0];
    return node->is(Geometry::kIndex) ? constant(Type::kI32, pe) : node;
  }));
}

}  // namespace

void find_strides(Program& program) {
  for (Function* function : program.functions) {
    expand_stmts(function->body, [&](Stmt&& stmt, Block& out) {
      auto* transfer = stmt.as<Transfer>();
      // The address of an inactive PE may be anything, so it must not stand for the others.
      if (transfer != nullptr && stmt.mask == nullptr && is_linear(transfer->uniform_address) &&
          (!transfer->pe_address->parallel || transfer->pe_address->is(Unary::kBroadcast))) {
        const Expr first = on_pe(transfer->uniform_address, 0);
        const Expr second = on_pe(transfer->uniform_address, 1);
        Builder builder(program, out);
        builder.location = stmt.location;
        transfer->stride = builder.save(
            binary(Binary::kSubtract, convert(Type::kI64, second), convert(Type::kI64, first)),
            "stride");
        variable_of(transfer->stride)->is_only_compared = true;
        transfer->uniform_address = first;
        transfer->pe_address = on_pe(transfer->pe_address, 0);
      }
      out.push_back(std::move(stmt));
    });
  }
}

}  // namespace lockstep::lowering
