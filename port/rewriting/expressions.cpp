#include "port/rewriting/expressions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ir/walk.h"
#include "port/analysis/evaluation.h"
#include "port/rewriting/rewrites.h"
#include "port/rewriting/spelling.h"

namespace lockstep::port {
namespace {

/// The `?`, `&&`, `||` or `[` of an expression whose form depends on its multiplicity.
int operator_of(const Unit& unit, const Expression& node) {
  const auto end_of = [&](const Expression* operand) { return unit.span_of(*operand).last; };
  if (node.is<expr::Subscript>())
    return std::min(end_of(node.operands[0]), end_of(node.operands[1])) + 1;
  return end_of(node.operands[0]) + 1;
}

std::pair<std::string, std::uint32_t> place_of(const Tokens& tokens, int token) {
  return {tokens.path(token).back().file, tokens.path(token).back().begin};
}

/// An array of C++, as opposed to an object of the library that stands for one.
bool is_plain_array(const Expression& array) {
  return !array.parallel ||
         (!array.has_parallel_address && !array.is<expr::MemberOf, expr::Remote>());
}

bool has_subscript_operator(const Expression& base) {
  return base.parallel || (base.is<expr::AddressOf>() && !is_plain_array(*base.operands[0]));
}

/// Whether the count is known to be less than the width.
bool is_in_range(const Expression& count, std::int64_t bits) {
  const Expression& written = as_written(count);
  const auto* op = written.as<ir::Binary>();
  if (op != nullptr && *op == ir::Binary::kAnd) {
    return std::ranges::any_of(written.operands, [&](const Expression* one) {
      const auto mask = literal_value(*one);
      return mask && *mask >= 0 && *mask < bits;
    });
  }
  // The host compiler finds a constant expression that is out of range.
  const auto known = literal_value(count);
  return known ? *known >= 0 && *known < bits : is_constant(count);
}

}  // namespace

void find_parallel_operators(Unit& unit) {
  for_each_expression(unit.tree, [&](const Expression& node) {
    const bool is_parallel =
        node.is<expr::Subscript>()
            ? node.operands[1]->parallel && !has_subscript_operator(*node.operands[0])
            : node.is<expr::Choice>() && form_of(node) != Form::kNative;
    if (!is_parallel || unit.tokens.at(node.position.end) == kNoToken) return;
    const int op = operator_of(unit, node);
    if (op < unit.tokens.size()) unit.program.parallel_operators.insert(place_of(unit.tokens, op));
  });
}

bool ExpressionRewriter::must_be_parallel(int op) const {
  return unit_.program.parallel_operators.contains(place_of(tokens_, op));
}

void ExpressionRewriter::rewrite(const Expression& node, bool feeds_parallel) {
  if (const auto* inner = node.as<expr::Statements>()) {
    tokens_.expect(unit_.bare_span_of(node).first, "{");
    Parents outer = std::exchange(parents_, {});
    rewrite_statement_(*inner->body);
    parents_ = std::move(outer);
  }
  parents_.push_back(&node);
  operands(node);
  parents_.pop_back();
  own_part(node, feeds_parallel);
  if (!is_implicit(node)) restore_type(unit_, node, parents_);
}

void ExpressionRewriter::operands(const Expression& node) {
  const auto* call = node.as<expr::Call>();
  for (std::size_t index = 0; index < node.operands.size(); ++index) {
    const Expression& operand = *node.operands[index];
    // The checker fills in the 1 of `++`, and the arguments that an old call leaves out.
    const bool is_made_up = index > 0 && as_written(operand).is<expr::Number>() &&
                            operand.position.begin == node.position.begin &&
                            node.is<expr::Assignment, expr::Call>();
    const bool is_step = index > 0 && node.is<expr::Assignment>() &&
                         tokens_.is(unit_.token_at(node.position), "++", "--");
    if (is_made_up || is_step || (call != nullptr && call->callee != nullptr && index == 0))
      continue;
    bool feeds_parallel = node.parallel && !node.is<expr::Comma, expr::Remote, expr::Subscript>();
    if (call != nullptr && index > 0) {
      const auto& parameters = call->signature->parameters;
      feeds_parallel = index <= parameters.size() ? parameters[index - 1].parallel : node.parallel;
    }
    // A cast does what the conversion under it stands for.
    rewrite(operand, feeds_parallel || (node.is<expr::Conversion>() && !is_implicit(node)));
  }
}

void ExpressionRewriter::own_part(const Expression& node, bool feeds_parallel) {
  std::visit(ir::Overloaded{
                 [&](const expr::Conversion&) {
                   if (!is_implicit(node)) return rewrite_cast(unit_, node);
                   if (!node.parallel && !feeds_parallel)
                     rewrite_implicit_conversion(unit_, node, parents_);
                 },
                 [&](const expr::AddressOf&) {
                   if (is_implicit(node)) decay(node);
                   choose_overload(node);
                 },
                 [&](const expr::Literal& literal) {
                   const int first = unit_.bare_span_of(node).first;
                   if (!tokens_.is_string(first) &&
                       (node.parallel || literal.object->type->is(Type::kArray))) {
                     tokens_.refuse(first, "this compound literal has no form in C++",
                                    "declare a variable for it");
                   }
                 },
                 [&](expr::Unary op) {
                   if (op == expr::Unary::kGlobalOr) global_or(node);
                 },
                 [&](ir::Binary op) {
                   shift(node, op);
                   binary(node);
                 },
                 [&](ir::Compare) { binary(node); }, [&](const expr::SizeOf&) { size(node); },
                 [&](const expr::Subscript&) { subscript(node); },
                 [&](expr::Logical) { logical(node); }, [&](const expr::Choice&) { choice(node); },
                 [&](const expr::Assignment&) { assignment(node); },
                 [&](const expr::Call&) { call(node); }, [&](const expr::Remote&) { remote(node); },
                 [&](const expr::Statements&) {
                   if (!node.parallel || node.type->is(Type::kVoid)) return;
                   unit_.call("copy_of", unit_.span_of(*node.operands[0]));
                 },
                 [](const auto&) {}},
             node.kind);
}

/// Only an object with one address has the same size in C++ as on a PE.
void ExpressionRewriter::size(const Expression& node) {
  const Expression& measured = *node.as<expr::SizeOf>()->measured;
  const Span span = unit_.bare_span_of(node);
  if (measured.is<expr::Invalid>()) return;
  const bool is_same = !any_node(measured, [](const Expression& part) {
    const auto* name = part.as<expr::Name>();
    const Symbol* symbol = name != nullptr ? name->declaration->symbol : nullptr;
    const bool is_object =
        part.is<expr::Name, expr::MemberOf, expr::Subscript, expr::Dereference, expr::Text>();
    return part.has_parallel_address || (symbol != nullptr && symbol->is_from_library()) ||
           !(is_object || is_implicit(part) || part.is<expr::Number>());
  });
  const bool is_character = tokens_[unit_.bare_span_of(measured).first].ends_with('\'');
  if (is_same && !is_character) return;
  edits_.erase({span.first + 1, span.last});
  edits_.replace(span, span.first,
                 fmt::format("sizeof({})", must_spell(unit_, span.first, {measured.type})));
}

void ExpressionRewriter::decay(const Expression& node) {
  const Expression& array = *node.operands[0];
  const bool is_subscripted = !parents_.empty() && parents_.back()->is<expr::Subscript>();
  if (!array.type->is(Type::kArray) || is_plain_array(array) || is_subscripted) return;
  const Span span = unit_.span_of(array);
  const bool needs_brackets = tokens_.is(span.last + 1, "->") || tokens_.is(span.first - 1, "+");
  edits_.wrap(span, needs_brackets ? "(+" : "+", needs_brackets ? ")" : "");
}

/// C++ has several functions under some of the C library's names, so a pointer must say which.
void ExpressionRewriter::choose_overload(const Expression& address) {
  const Expression& function = *address.operands[0];
  const auto* name = function.as<expr::Name>();
  const Symbol* symbol = name != nullptr ? name->declaration->symbol : nullptr;
  if (symbol == nullptr || symbol->library_function == nullptr) return;
  const Type& type = *symbol->type.type;
  const auto is_number = [](Qualified one) {
    return one->is(Type::kNumber) && !one.parallel && !one->is_long;
  };
  const bool is_mathematical = is_number(type.target) && !type.parameters.empty() &&
                               std::ranges::all_of(type.parameters, is_number) &&
                               (type.target->scalar == ir::Type::kF64 || symbol->name == "abs");
  if (type.is_variadic && !type.target.parallel) {
    edits_.insert_before(unit_.bare_span_of(function).first, "::");
  } else if (is_mathematical) {
    const Span span = unit_.span_of(address);
    edits_.wrap(span, fmt::format("(({})", must_spell(unit_, span.first, {&type}, "(*)")), ")");
  }
}

void ExpressionRewriter::subscript(const Expression& node) {
  const Expression& base = *node.operands[0];
  const Expression& index = *node.operands[1];
  const int open = tokens_.expect(operator_of(unit_, node), "[");
  if (unit_.program.effects.interfere(base, index)) {
    tokens_.refuse(open, "the subscript and what it chooses from change each other",
                   "give one a statement of its own");
  }
  const bool is_swapped = unit_.span_of(index).first < unit_.span_of(base).first;
  const bool has_operator = has_subscript_operator(base);
  if (is_swapped ? !node.has_parallel_address
                 : (has_operator || !index.parallel) && !must_be_parallel(open))
    return;
  const Span span{std::min(unit_.span_of(base).first, unit_.span_of(index).first),
                  tokens_.partner(open)};
  if (as_written(index).is<expr::Comma>()) edits_.wrap(unit_.span_of(index), "(", ")");
  edits_.before(span, span.first, is_swapped ? "(*(" : "indexed(");
  edits_.replace(span, open, is_swapped ? " + (" : ", ");
  edits_.replace(span, span.last, is_swapped ? ")))" : ")");
}

/// The dialects take the count modulo the width.
void ExpressionRewriter::shift(const Expression& node, ir::Binary op) {
  if (node.parallel || (op != ir::Binary::kShiftLeft && op != ir::Binary::kShiftRight)) return;
  const auto* compound = node.as<expr::Assignment>();
  const std::int64_t bits = 8 * (compound != nullptr ? compound->computed_in : node.type)->size;
  const Expression& count = *node.operands[1];
  if (is_in_range(count, bits)) return;
  const Span span = unit_.span_of(count);
  const bool is_simple = span.first == span.last || span != unit_.bare_span_of(count) ||
                         as_written(count).is<expr::Subscript, expr::MemberOf, expr::Call>();
  edits_.wrap(span, is_simple ? "(" : "((",
              fmt::format("{} & {})", is_simple ? "" : ")", bits - 1));
}

void ExpressionRewriter::binary(const Expression& node) {
  if (!unit_.program.effects.interfere(*node.operands[0], *node.operands[1])) return;
  const Span span = unit_.bare_span_of(node);
  const int op = unit_.token_at(node.position);
  edits_.before(span, span.first, "in_order(");
  edits_.replace(span, op, fmt::format(", {},", tokens_[op]));
  edits_.after(span, span.last, ")");
}

void ExpressionRewriter::logical(const Expression& node) {
  if (form_of(node) != Form::kBranch) return;
  const Span span = unit_.bare_span_of(node);
  edits_.before(span, span.first,
                *node.as<expr::Logical>() == expr::Logical::kAnd ? "and_then(" : "or_else(");
  edits_.replace(span, unit_.token_at(node.position), ",");
  edits_.after(span, span.last, ")");
}

void ExpressionRewriter::choice(const Expression& node) {
  const int question = tokens_.expect(operator_of(unit_, node), "?");
  const Form form = form_of(node, !must_be_parallel(question));
  if (form == Form::kNative) return;
  const Span span = unit_.bare_span_of(node);
  if (as_written(*node.operands[1]).is<expr::Comma>())
    edits_.wrap(unit_.span_of(*node.operands[1]), "(", ")");
  edits_.before(span, span.first, form == Form::kSelect ? "select(" : "choose(");
  edits_.replace(span, question, ",");
  edits_.replace(span, tokens_.expect(unit_.span_of(*node.operands[1]).last + 1, ":"), ",");
  edits_.after(span, span.last, ")");
}

void ExpressionRewriter::assignment(const Expression& node) {
  const Expression& target = *node.operands[0];
  const Expression& value = *node.operands[1];
  const int op = unit_.token_at(node.position);
  if (!target.is<expr::Name, expr::MemberOf, expr::Subscript, expr::Dereference, expr::Remote>() ||
      (target.is<expr::Dereference>() && !tokens_.is(unit_.bare_span_of(target).first, "*"))) {
    tokens_.refuse(op, "C++ cannot assign to a cast or a choice", "assign to the variable itself");
  }
  if (tokens_.is(op, "++", "--")) return;
  if (const auto binary = node.as<expr::Assignment>()->op) shift(node, *binary);
  if (!node.parallel && !target.is<expr::Remote>()) rewrite_compound_conversion(unit_, node);
  // The right side comes first, so it must have its value before the left side is found.
  const Effects& effects = unit_.program.effects;
  if (effects.interfere(effects.of_finding(target), effects.of(value)) && !is_constant(value)) {
    unit_.call("copy_of", unit_.span_of(value));
  }
}

}  // namespace lockstep::port
