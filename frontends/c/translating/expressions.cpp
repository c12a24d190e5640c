#include <algorithm>

#include "frontends/c/checking/check.h"
#include "frontends/c/translating/translator.h"
#include "ir/error.h"
#include "ir/walk.h"

namespace lockstep::frontends {
namespace {

using ir::Expr;

/// What a block may change.
class Changes {
 public:
  Changes(const ir::Block& block, const Entities& entities) : entities_(entities) {
    ir::for_each_stmt(block, [&](const ir::Stmt& stmt) {
      if (const ir::Place* place = ir::place_of(stmt)) {
        variables_.insert(place->variable);
        stores_ |= place->variable == nullptr;
        sets_exposed_ |= place->variable != nullptr && entities.is_exposed(place->variable);
      }
      const auto* runtime = stmt.as<ir::RuntimeCall>();
      const ir::Function* callee = ir::callee_of(stmt);
      stores_ |= stmt.is<ir::Transfer>() || (runtime != nullptr && !runtime->is_pure()) ||
                 (stmt.is<ir::Call>() && (callee == nullptr || !callee->is_pure));
    });
  }

  /// A large value always counts as affected. It is then saved in a temporary, so that long
  /// expressions are not searched again and again.
  [[nodiscard]] bool affect(const Expr& value) const {
    constexpr int kMostNodes = 100;
    int nodes = 0;
    return ir::any_node(value, [&](const Expr& node) {
      if (++nodes > kMostNodes) return true;
      if (node->as<ir::Load>() != nullptr) return stores_ || sets_exposed_;
      const ir::Variable* read = ir::variable_of(node);
      return read != nullptr &&
             (variables_.contains(read) || (stores_ && entities_.is_exposed(read)));
    });
  }

 private:
  const Entities& entities_;
  std::unordered_set<const ir::Variable*> variables_;
  bool stores_ = false;
  bool sets_exposed_ = false;
};

/// The value of an lvalue that may be an object under casts, from the value of that object.
Expr through_casts(const Expression& lvalue, Expr value) {
  if (!lvalue.is<expr::Conversion>()) return value;
  return cast(*lvalue.type, through_casts(*lvalue.operands[0], std::move(value)));
}

std::int64_t stride_of(const Type& pointer) {
  return std::max<std::int64_t>(pointer.target->fixed_part().size, 1);
}

}  // namespace

Expr Translator::operate(ir::Binary op, const Type& type, Expr left, Expr right) {
  if (!type.is(Type::kPointer)) return ir::binary(op, std::move(left), std::move(right));
  return ir::offset(left, in_fixed_parts(std::move(right), *type.target.type, left),
                    op == ir::Binary::kAdd ? stride_of(type) : -stride_of(type));
}

Expr Translator::distance(const Type& pointer, const Expr& left, const Expr& right) {
  const bool fits_lanes = left->type == ir::Type::kPeAddress && (left->parallel || right->parallel);
  const ir::Type type = fits_lanes ? ir::Type::kI32 : ir::Type::kI64;
  Expr bytes = ir::binary(ir::Binary::kSubtract, cast(type, left), cast(type, right));
  if (pointer.target->size <= 1 && !pointer.target->has_variable_size()) return bytes;
  return ir::binary(ir::Binary::kDivide, bytes, cast(type, size_of(*pointer.target.type)));
}

void Translator::keeping(std::span<Expr> earlier, const Action& later) {
  ir::Block block = collect(later);
  if (block.empty()) return;
  const Changes changes(block, entities_);
  for (Expr& value : earlier) {
    if (changes.affect(value)) value = out_.save(value);
  }
  append(std::move(block));
}

std::vector<Expr> Translator::operands(const Expression& node) {
  std::vector<Expr> values = {value(*node.operands[0]), nullptr};
  keeping(std::span(values).first(1), [&] { values[1] = value(*node.operands[1]); });
  return values;
}

Expr Translator::value(const Expression& node) {
  return broadcast_if(node.parallel, value_by_kind(node));
}

Expr Translator::condition(const Expression& node) { return condition_of(value(node)); }

/// An address in an `int` survives where memory is low, as in a program that lockstep links. A
/// library's may be high, so in a program that could make a pointer of it again, it is checked.
Expr Translator::conversion(const Expression& node) {
  const Type& from = *node.operands[0]->type;
  Expr operand = value(*node.operands[0]);
  const bool is_address = from.scalar == ir::Type::kAddress || &from == pointer_carrier();
  if (entities_.widens_addresses && is_address && node.type->is_integer() && node.type->size == 4) {
    operand = out_.save(operand);
    const Expr wide = cast(ir::Type::kI64, operand);
    const auto changes_in = [&](ir::Type type) {
      return ir::compare(ir::Compare::kNotEqual, wide, cast(ir::Type::kI64, cast(type, wide)));
    };
    Expr is_lost = cast(ir::Type::kI32, ir::binary(ir::Binary::kAnd, changes_in(ir::Type::kI32),
                                                   changes_in(ir::Type::kU32)));
    if (is_lost->parallel) {
      ir::Variable* anywhere = out_.temporary(ir::Type::kI32, false, "is_lost");
      out_.add(ir::Reduce{ir::Reduction::kOr, is_lost, anywhere});
      is_lost = ir::read(anywhere);
    }
    out_.add(ir::RuntimeCall{.symbol = "check_narrowing", .arguments = {is_lost}});
  }
  return cast(*node.type, std::move(operand));
}

Expr Translator::value_by_kind(const Expression& node) {
  const auto as_int = [](Expr condition) { return cast(ir::Type::kI32, std::move(condition)); };
  return std::visit(
      ir::Overloaded{
          [&](const expr::Number& number) { return number.value; },
          [&](const expr::Name& name) {
            const Symbol* symbol = name.declaration->symbol;
            const ir::Geometry* geometry = symbol != nullptr ? symbol->geometry() : nullptr;
            return geometry != nullptr ? ir::geometry(*geometry) : load(object(node));
          },
          [&](const expr::SizeOf& size) {
            if (size.measured->type->has_variable_size()) discard(*size.measured);
            return cast(*node.type, size_of(*size.measured->type));
          },
          [&](const expr::AddressOf&) { return address(*node.operands[0]); },
          [&](const expr::Conversion&) { return conversion(node); },
          [&](expr::Unary op) { return cast(*node.type, unary(node, op)); },
          [&](ir::Binary op) { return binary(node, op); },
          [&](ir::Compare op) {
            const std::vector<Expr> values = operands(node);
            return as_int(ir::compare(op, values[0], values[1]));
          },
          [&](expr::Logical op) { return as_int(logical(node, op)); },
          [&](const expr::Choice&) { return choice(node); },
          [&](const expr::Comma&) {
            discard(*node.operands[0]);
            return value(*node.operands[1]);
          },
          [&](const expr::Assignment& assignment) { return assign(node, assignment, true); },
          [&](const expr::Call&) { return call(node, true); },
          [&](const expr::Remote&) {
            Expr there;
            const Hop way = hop(node, [&] { there = value(*node.operands[0]); });
            return fetch(way, there);
          },
          [&](const expr::Statements& inner) {
            append(block(*inner.body));
            return value(*node.operands[0]);
          },
          [&](const auto&) { return load(object(node)); }},
      node.kind);
}

void Translator::discard(const Expression& node) {
  if (!node.has_effects && !node.is<expr::Call>()) return;
  if (const auto* assignment = node.as<expr::Assignment>()) {
    if (node.type->is(Type::kRecord)) {
      assign_record(node, false);
    } else {
      assign(node, *assignment, false);
    }
  } else if (node.is<expr::Call>()) {
    call(node, false);
  } else if (node.is<expr::Choice>()) {
    choose(node, [&](const Expression& arm) { discard(arm); });
  } else if (const auto* op = node.as<expr::Logical>()) {
    const Expr left = condition(*node.operands[0]);
    out_.add(ir::If{*op == expr::Logical::kAnd ? left : opposite(left),
                    collect([&] { discard(*node.operands[1]); })});
  } else if (node.is<expr::Remote>()) {
    hop(node, [&] { discard(*node.operands[0]); });
  } else if (node.is<expr::Literal>()) {
    object(node);
  } else {
    if (const auto* inner = node.as<expr::Statements>()) append(block(*inner->body));
    for (const Expression* operand : node.operands) discard(*operand);
  }
}

Expr Translator::unary(const Expression& node, expr::Unary op) {
  Expr operand = value(*node.operands[0]);
  switch (op) {
    case expr::Unary::kPlus:
      return operand;
    case expr::Unary::kNegate:
      return ir::negate(operand);
    case expr::Unary::kComplement:
      return ir::invert(operand);
    case expr::Unary::kNot:
      return opposite(condition_of(operand));
    case expr::Unary::kGlobalOr:
      break;
  }
  ir::Variable* result = out_.temporary(operand->type, false, "ored");
  out_.add(ir::Reduce{ir::Reduction::kOr, ir::broadcast(operand), result});
  return ir::read(result);
}

Expr Translator::binary(const Expression& node, ir::Binary op) {
  std::vector<Expr> values = operands(node);
  if (node.operands[1]->type->is(Type::kPointer)) {
    if (op == ir::Binary::kSubtract) {
      return cast(*node.type, distance(*node.operands[0]->type, values[0], values[1]));
    }
    std::swap(values[0], values[1]);
  }
  return operate(op, *node.type, values[0], values[1]);
}

Expr Translator::logical(const Expression& node, expr::Logical op) {
  const bool is_and = op == expr::Logical::kAnd;
  const Expr left = condition(*node.operands[0]);
  Expr right;
  ir::Block before = collect([&] { right = condition(*node.operands[1]); });
  if (before.empty() && is_harmless(right)) {
    return ir::binary(is_and ? ir::Binary::kAnd : ir::Binary::kOr, left, right);
  }
  ir::Variable* result = out_.temporary(ir::Type::kBool, node.parallel, is_and ? "both" : "either");
  out_.assign(result, ir::boolean(!is_and));
  before.push_back({ir::Assign{{result}, right}, out_.location});
  out_.add(ir::If{is_and ? left : opposite(left), std::move(before)});
  return ir::read(result);
}

void Translator::choose(const Expression& node,
                        const std::function<void(const Expression&)>& take) {
  out_.add(ir::If{condition(*node.operands[0]), collect([&] { take(*node.operands[1]); }),
                  collect([&] { take(*node.operands[2]); })});
}

Expr Translator::choice(const Expression& node) {
  ir::If branch{condition(*node.operands[0])};
  Expr if_true;
  Expr if_false;
  branch.then_body = collect([&] { if_true = value(*node.operands[1]); });
  branch.else_body = collect([&] { if_false = value(*node.operands[2]); });
  if (branch.then_body.empty() && branch.else_body.empty() && is_harmless(if_true) &&
      is_harmless(if_false)) {
    return ir::select(branch.condition, if_true, if_false);
  }
  ir::Variable* result = out_.temporary(node.type->scalar, node.parallel, "chosen");
  branch.then_body.push_back({ir::Assign{{result}, if_true}, out_.location});
  branch.else_body.push_back({ir::Assign{{result}, if_false}, out_.location});
  out_.add(std::move(branch));
  return ir::read(result);
}

Expr Translator::assign(const Expression& node, const expr::Assignment& assignment, bool is_used) {
  Expr stored = value(*node.operands[1]);
  Object target{};
  const Expression& written = *node.operands[0];
  keeping({&stored, 1}, [&] { target = object(without_conversions(written)); });

  Expr result;
  if (assignment.op) {
    Expr old = through_casts(written, load(target));
    if (is_used && assignment.gives_old_value) result = old = out_.save(old, "old");
    const Type& type = *assignment.computed_in;
    stored = cast(*node.type, operate(*assignment.op, type, cast(type, old), stored));
  }
  for (const Expression* outer = &written; outer->is<expr::Conversion>();
       outer = outer->operands[0]) {
    stored = cast(*outer->operands[0]->type, stored);
  }
  if (is_used && !result) {
    if (target.place.variable != nullptr && target.hops.empty()) {
      result = ir::read(target.place.variable);
    } else {
      result = stored = out_.save(stored);
      if (const Member* field = target.bit_field) {
        result = extract_bits({.type = field->type, .bit_width = field->bit_width}, result);
      }
    }
    result = through_casts(written, result);
  }
  store(target, stored);
  return result;
}

}  // namespace lockstep::frontends
