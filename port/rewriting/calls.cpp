// Calls, and the constructs of MPL that become calls.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "port/analysis/evaluation.h"
#include "port/rewriting/expressions.h"
#include "port/rewriting/spelling.h"

namespace lockstep::port {
namespace {

/// Whether a function could be meant by a call with these arguments.
bool suits(const Type& function, const Expression& call) {
  const auto takes = [](Qualified parameter, const Expression* argument) {
    return parameter->kind == argument->type->kind && (parameter.parallel || !argument->parallel);
  };
  return function.target.parallel == call.parallel &&
         function.target->scalar == call.type->scalar &&
         std::equal(function.parameters.begin(), function.parameters.end(),
                    call.operands.begin() + 1, call.operands.end(), takes);
}

bool leaves_copies_or_collides(const Expression& node) {
  const auto* remote = node.as<expr::Remote>();
  return remote != nullptr && (remote->leaves_copies || remote->network == ir::Network::kRouter);
}

}  // namespace

/// A call with no prototype may have too few arguments, or too many.
void ExpressionRewriter::fit_arguments(const Expression& node, int open) {
  const Type& signature = *node.as<expr::Call>()->signature;
  const int close = tokens_.partner(open);
  std::vector<int> ends;
  for (int token = open; token + 1 < close; token = ends.back())
    ends.push_back(tokens_.find(token + 1, {","}));
  if (!signature.knows_parameters) return;
  for (std::size_t count = ends.size(); count < signature.parameters.size(); ++count) {
    edits_.after({open, close}, close - 1, count == 0 ? "0" : ", 0");
  }
  if (signature.is_variadic || ends.size() <= signature.parameters.size()) return;
  const int first = signature.parameters.empty() ? open + 1 : ends[signature.parameters.size() - 1];
  if (std::any_of(node.operands.begin() + 1 + std::ssize(signature.parameters), node.operands.end(),
                  [](const Expression* one) { return one->has_effects; })) {
    tokens_.refuse(first, "the function has no parameter for this argument, which has an effect");
  }
  edits_.erase({first, close - 1});
}

/// No one cast serves functions with different parameters, so the call lists them.
void ExpressionRewriter::call_one_of(const Expression& node,
                                     const std::vector<const Symbol*>& candidates) {
  const Span span = unit_.bare_span_of(node);
  std::vector<std::string> names;
  for (const Symbol* symbol : candidates) {
    const auto comes_before = [&](const Declaration* declared) {
      const int token = tokens_.at(declared->position.caret);
      return declared->position.source == node.position.source && !declared->is_implicit &&
             token != kNoToken && token < span.first;
    };
    if (std::ranges::none_of(symbol->declarations, comes_before) || order_matters(node)) {
      tokens_.refuse(
          span.first,
          "this pointer has no prototype, and may lead to functions with different parameters",
          "declare them before this call, and move effects out of its arguments");
    }
    names.push_back(unit_.program.name_for(symbol->name));
  }
  // The parentheses hide the commas from a macro.
  edits_.before(span, span.first, fmt::format("(call_one_of<{}>)(", fmt::join(names, ", ")));
  edits_.replace(span, tokens_.partner(span.last), ", ");
}

/// Whether the order in which a call's arguments are evaluated can be seen.
bool ExpressionRewriter::order_matters(const Expression& call) const {
  const Effects& effects = unit_.program.effects;
  const bool is_named = call.as<expr::Call>()->callee != nullptr;
  for (std::size_t one = is_named ? 1 : 0; one < call.operands.size(); ++one) {
    for (std::size_t other = one + 1; other < call.operands.size(); ++other) {
      if (!effects.interfere(*call.operands[one], *call.operands[other])) continue;
      if (one > 0) return true;
      tokens_.refuse(tokens_.partner(unit_.bare_span_of(call).last),
                     "an argument changes the pointer that is called",
                     "give it a statement of its own");
    }
  }
  return false;
}

/// In C++ `int (*f)()` takes no arguments, so the call says what the function really takes.
void ExpressionRewriter::call_through_old_pointer(const Expression& node) {
  const Span pointer = unit_.span_of(*node.operands[0]);
  Type function{.kind = Type::kFunction, .target = {node.type, node.parallel}};
  for (std::size_t at = 1; at < node.operands.size(); ++at) {
    function.parameters.push_back({node.operands[at]->type, node.operands[at]->parallel});
  }
  // Pointers are all passed alike.
  const auto passes_alike = [](Qualified one, Qualified other) {
    return one.parallel == other.parallel && one->kind == other->kind &&
           (one->is(Type::kPointer) || one->scalar == other->scalar);
  };
  std::vector<const Symbol*> candidates;
  for (const Symbol& symbol : unit_.program.linked.symbols) {
    if (symbol.is_pointed_to && symbol.type->knows_parameters && suits(*symbol.type.type, node))
      candidates.push_back(&symbol);
  }
  const Type* first = candidates.empty() ? nullptr : candidates.front()->type.type;
  if (!std::ranges::all_of(candidates, [&](const Symbol* other) {
        return std::ranges::equal(first->parameters, other->type->parameters, passes_alike);
      })) {
    return call_one_of(node, candidates);
  }
  for (std::size_t at = 0; first != nullptr && at < function.parameters.size(); ++at) {
    if (!first->parameters[at]->is(Type::kPointer)) function.parameters[at] = first->parameters[at];
    function.parameters[at].parallel = first->parameters[at].parallel;
  }
  edits_.wrap(pointer, fmt::format("(({})", must_spell(unit_, pointer.first, {&function}, "(*)")),
              ")");
}

void ExpressionRewriter::call(const Expression& node) {
  const expr::Call& call = *node.as<expr::Call>();
  const Span span = unit_.bare_span_of(node);
  const int open = tokens_.partner(tokens_.expect(span.last, ")"));
  const Symbol* library = library_callee(node);
  if (library != nullptr && library->name == "__lockstep_holds" && node.operands[1]->parallel) {
    unit_.call("holds_on_all", unit_.span_of(*node.operands[1]));
  }
  if (tokens_.is_system(open)) return;
  fit_arguments(node, open);
  if (call.callee == nullptr && !call.signature->knows_parameters && node.operands.size() > 1) {
    call_through_old_pointer(node);
  }
  if (is_swazzle(node) && needs_other_pes(*node.operands[1])) {
    edits_.wrap(unit_.span_of(*node.operands[1]), "there(", ")");
  }

  if (!order_matters(node)) return;
  for (const Expression* argument : std::span(node.operands).subspan(1)) {
    const bool is_literal = as_written(*argument).is<expr::Text>();
    if (!argument->type->is(Type::kPointer) ||
        !(is_null(*argument) || (is_literal && library == nullptr)))
      continue;
    // A copy of either has lost what let it convert.
    unit_.call("as_in_c", unit_.span_of(*argument));
  }
  edits_.before(span, span.first, "call_in_order(");
  edits_.replace(span, open, ", ");
}

void ExpressionRewriter::remote(const Expression& node) {
  const expr::Remote& kind = *node.as<expr::Remote>();
  const Expression& operand = *node.operands[0];
  const Span span = unit_.bare_span_of(node);
  // `(xnetN[1].a).b` becomes `xnetN(1, a.b)`.
  int keyword = span.first;
  for (; tokens_.is(keyword, "("); ++keyword) {
    edits_.replace(span, keyword, "");
    edits_.replace(span, tokens_.partner(keyword), "");
  }
  if (!tokens_.is(keyword, kind.keyword) || !kind.own_subscripts.empty()) {
    tokens_.refuse(span.first,
                   fmt::format("an element of what '{}' reaches is chosen outside its parentheses",
                               kind.keyword),
                   "move the subscript inside them");
  }
  const Expression* outermost = &node;
  auto outer = parents_.rbegin();
  for (; outer != parents_.rend() && (*outer)->is<expr::Remote>() &&
         (*outer)->operands[0] == outermost;
       ++outer) {
    outermost = *outer;
  }
  const bool is_sent_to = outer != parents_.rend() && (*outer)->is<expr::Assignment>() &&
                          (*outer)->operands[0] == outermost;
  const bool is_single = kind.network == ir::Network::kSinglePe;
  if (is_sent_to && operand.is<expr::Remote>() &&
      (kind.leaves_copies || leaves_copies_or_collides(operand) || !operand.parallel)) {
    tokens_.refuse(
        span.first,
        "a send over several steps can be ported only if the later ones are plain xnet steps",
        "send to a variable first, and from there on");
  }
  const bool is_deferred = needs_other_pes(operand);
  if (is_deferred && is_sent_to &&
      (is_single || operand.is<expr::Remote>() || outermost != &node ||
       (*outer)->as<expr::Assignment>()->op)) {
    tokens_.refuse(span.first,
                   "the receivers of this send would have to make a call or an assignment first",
                   "work the subscript out in a statement of its own");
  }
  for (const Expression* subscript : std::span(node.operands).subspan(1)) {
    if (!unit_.program.effects.interfere(*subscript, operand)) continue;
    tokens_.refuse(
        span.first,
        fmt::format("the subscript of '{}' and its operand change each other", kind.keyword),
        "give one a statement of its own");
  }

  int token = keyword + 1;
  for (std::size_t at = 1; at < node.operands.size(); ++at, token = tokens_.partner(token) + 1) {
    if (as_written(*node.operands[at]).is<expr::Comma>())
      edits_.wrap(unit_.span_of(*node.operands[at]), "(", ")");
    edits_.replace(span, tokens_.expect(token, "["), at == 1 ? "(" : " ");
    edits_.replace(span, tokens_.partner(token), ",");
  }
  const Span value{tokens_.expect(token, ".") + 1, span.last};
  edits_.replace(span, token, " ");
  if (is_deferred) unit_.call(is_sent_to ? "found_there" : "there", value);
  if (is_single && is_sent_to) edits_.replace(span, keyword, "to_proc");
  edits_.after(span, span.last, ")");
}

void ExpressionRewriter::global_or(const Expression& node) {
  const Span span = unit_.bare_span_of(node);
  const Span operand{span.first + 1, span.last};
  const bool has_brackets = tokens_.without_parentheses(operand) != operand &&
                            !edits_.is_edited(operand.first) &&
                            !as_written(*node.operands[0]).is<expr::Comma, expr::Statements>();
  if (has_brackets) return;
  edits_.replace(span, span.first, "globalor(");
  edits_.after(span, span.last, ")");
}

}  // namespace lockstep::port
