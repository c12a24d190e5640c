#include "lowering/rewriting/routes.h"

#include "lowering/analysis/facts.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

Route route_of(const Expr& fetched) {
  return {fetched->as<Fetch>()->network, {fetched->operands.begin() + 1, fetched->operands.end()}};
}

Expr last_of(Geometry count) {
  return binary(Binary::kSubtract, geometry(count), constant(Type::kI32, 1));
}

Expr wrapped(Expr value, Geometry count) {
  return binary(Binary::kAnd, std::move(value), last_of(count));
}

/// Where the PE at the end of a route is: its number, column or row.
Expr position(const Route& route, Geometry which) {
  const std::vector<Expr>& arguments = route.arguments;
  const auto moved = [&](Geometry from, std::size_t argument) {
    return binary(Binary::kAdd, geometry(from), arguments[argument]);
  };
  if (route.network == Network::kRing) {
    if (which == Geometry::kRow) return geometry(which);
    const Expr next = moved(Geometry::kIndex, 0);
    const Expr zero = constant(Type::kI32, 0);
    return select(compare(Compare::kLess, next, zero), last_of(Geometry::kCount),
                  select(compare(Compare::kEqual, next, geometry(Geometry::kCount)), zero, next));
  }
  const Expr row_shift = geometry(Geometry::kLogColumns);
  Expr column = geometry(Geometry::kColumn);
  Expr row = geometry(Geometry::kRow);
  if (route.network == Network::kOneColumn) {
    column = wrapped(arguments[0], Geometry::kColumns);
  } else if (route.network == Network::kOneRow) {
    row = wrapped(arguments[0], Geometry::kRows);
  } else if (arguments.size() == 2) {
    if (integer_value(arguments[0]) != 0)
      column = wrapped(moved(Geometry::kColumn, 0), Geometry::kColumns);
    if (integer_value(arguments[1]) != 0) row = wrapped(moved(Geometry::kRow, 1), Geometry::kRows);
  } else {
    Expr number = route.network == Network::kRaster ? moved(Geometry::kIndex, 0) : arguments[0];
    if (route.network == Network::kButterfly)
      number = binary(Binary::kXor, geometry(Geometry::kIndex), number);
    if (which == Geometry::kColumn) return wrapped(number, Geometry::kColumns);
    number = wrapped(number, Geometry::kCount);
    return which == Geometry::kRow ? binary(Binary::kShiftRight, number, row_shift) : number;
  }
  if (which != Geometry::kIndex) return which == Geometry::kColumn ? column : row;
  return binary(Binary::kOr, binary(Binary::kShiftLeft, row, row_shift), column);
}

Expr direct(const Route& route, Expr source) {
  return fetch(route.network, std::move(source), route.arguments, true);
}

}  // namespace

Expr seen_through(const Route& route, const Expr& expr, bool has_own_addresses) {
  if (!expr->parallel) return expr;
  if (expr->as<Read>() != nullptr) return direct(route, expr);
  if (const auto* which = expr->as<Geometry>()) return position(route, *which);
  const bool is_single = route.network == Network::kSinglePe;
  if (is_single && expr->is(Unary::kBroadcast)) return expr->operands[0];
  if (expr->as<Load>() != nullptr && has_own_addresses) return direct(route, expr);

  const bool is_fetch = expr->as<Fetch>() != nullptr;
  const Expr& node = is_fetch ? expr->operands[0] : expr;
  std::vector<Expr> operands;
  operands.reserve(node->operands.size());
  for (const Expr& operand : node->operands) {
    operands.push_back(seen_through(route, operand, has_own_addresses));
  }
  Expr rebuilt = with_operands(node, std::move(operands));
  if (is_fetch) {
    const Route inner = route_of(expr);
    // The router wraps a number itself, and as a line of any length needs.
    const Expr number = seen_through(
        route,
        inner.network == Network::kRouter ? inner.arguments[0] : position(inner, Geometry::kIndex),
        false);
    return direct({is_single ? Network::kSinglePe : Network::kRouter, {number}}, rebuilt);
  }
  const bool is_in_pe = node->as<Load>() != nullptr && node->operands[0]->type == Type::kPeAddress;
  return is_in_pe ? direct(route, rebuilt) : rebuilt;
}

Delivery deliver_by_runtime(Builder& builder, const Send& send) {
  const auto call = [&](Role role, const char* symbol, std::vector<Expr> arguments, Type type) {
    arguments.insert(arguments.end(), send.route.begin(), send.route.end());
    Variable* result = builder.temporary(type, true, "copied");
    builder.add(RuntimeCall{
        .symbol = symbol, .arguments = std::move(arguments), .result = result, .role = role});
    return read(result);
  };
  Expr value = call(Role::kBroadcast, "xnet_copy", {broadcast(send.value)}, send.value->type);
  return {is_true(call(Role::kReach, "xnet_copy_reach", {}, Type::kI32)), std::move(value)};
}

void expand_broadcasts(Program& program, const std::function<bool(const Send&)>& is_chosen) {
  for (Function* function : program.functions) {
    expand_stmts(function->body, [&](Stmt&& stmt, Block& out) {
      const auto* send = stmt.as<Send>();
      if (send == nullptr || send->network != Network::kBroadcast || !is_chosen(*send))
        return out.push_back(std::move(stmt));
      Builder builder(program, out);
      builder.location = stmt.location;
      const Delivery delivery = deliver_by_runtime(builder, *send);
      const Block storing{{Assign{send->place, delivery.value}, stmt.location}};
      builder.add(All{{{If{delivery.is_reached, storing}, stmt.location}}});
    });
  }
}

}  // namespace lockstep::lowering
