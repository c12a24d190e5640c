#include <algorithm>
#include <span>

#include "lowering/analysis/induction.h"
#include "lowering/passes.h"
#include "lowering/rewriting/copy.h"
#include "lowering/rewriting/fold.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

constexpr std::size_t kMostIterations = 16;
// In the units of size_of(). A long body hides the cost of its loop and its subscripts as it is.
constexpr int kLargestBody = 60;
constexpr int kLargestResult = 2400;

// Whether a constant in place of `counter` would name an element or a neighbour.
bool gains_from_constant(const Block& body, Variable* counter) {
  return any_stmt(body, [&](const Stmt& stmt) {
    bool gains = false;
    for_each_node(stmt, [&](const Expr& node) {
      const bool is_element = node->type == Type::kPeAddress && parts_of(node).root != nullptr;
      const bool is_step = node->as<Fetch>() != nullptr && node->operands.size() == 3;
      gains = gains || (is_element && !node->parallel && reads_any(node, {counter})) ||
              (is_step && (reads_any(node->operands[1], {counter}) ||
                           reads_any(node->operands[2], {counter})));
    });
    return gains;
  });
}

// The counter's values, the one that ends the loop included; none if there are too many.
std::vector<Expr> counter_values(Variable* counter, Expr value, const Expr& condition,
                                 const Expr& next) {
  std::vector<Expr> values;
  while (values.size() <= kMostIterations && integer_value(value)) {
    values.push_back(value);
    const auto goes_on = integer_value(fold(substitute(condition, counter, value)));
    if (!goes_on) break;
    if (*goes_on == 0) return values;
    value = fold(substitute(next, counter, value));
  }
  return {};
}

// `out` ends with the statement before the loop.
bool unroll(Program& program, const VariableSet& addressed, const Stmt& stmt, bool is_innermost,
            Block& out) {
  const Loop& loop = *stmt.as<Loop>();
  if (out.empty() || !out.back().is<Assign>() || loop.body.empty() || loop.step.size() != 1)
    return false;
  Variable* counter = assigned_variable(out.back());
  const auto* test = loop.body[0].as<Test>();
  if (counter == nullptr || test == nullptr || counter != assigned_variable(loop.step[0]) ||
      addressed.contains(counter) || !induction_variables(stmt).contains(counter)) {
    return false;
  }
  const Block body(loop.body.begin() + 1, loop.body.end());
  const bool is_plain =
      !any_stmt(body, [](const Stmt& inner) { return !inner.is<Assign, If, Send>(); });
  if (!is_plain || !gains_from_constant(body, counter)) return false;
  const std::vector<Expr> values = counter_values(counter, *stored_value(out.back()),
                                                  test->condition, *stored_value(loop.step[0]));
  const std::int64_t size = size_of(body) * (std::ssize(values) - 1);
  // Constant subscripts tell what other PEs fetch from what is stored, which saves whole passes.
  const bool separates = size <= kLargestResult / 2 && any_stmt(body, fetches);
  if (values.empty() || size > kLargestResult ||
      (is_innermost && size_of(body) > kLargestBody && !separates))
    return false;

  out.pop_back();
  for (const Expr& value : std::span(values).first(values.size() - 1)) {
    Block copy = copy_of(program, body);
    for_each_stmt(copy, [&](Stmt& inner) {
      for_each_expr(inner, [&](Expr& expr) { expr = fold(substitute(expr, counter, value)); });
    });
    append(out, std::move(copy));
  }
  out.push_back({Assign{Place{counter}, values.back()}, stmt.location});
  return true;
}

// Only a nest that unrolls whole, inside a loop that stays, repays the larger code.
void unroll_in(Program& program, const VariableSet& addressed, Block& block, bool in_loop) {
  Block out;
  for (Stmt& stmt : block) {
    const bool is_innermost =
        stmt.is<Loop>() && std::ranges::none_of(stmt.as<Loop>()->body, has_loop);
    if (!stmt.is<Loop>()) {
      for_each_block(stmt, [&](Block& inner) { unroll_in(program, addressed, inner, in_loop); });
    } else if (in_loop) {
      unroll_in(program, addressed, stmt.as<Loop>()->body, true);
      if (unroll(program, addressed, stmt, is_innermost, out)) continue;
    } else {
      Stmt trial = stmt;
      unroll_in(program, addressed, trial.as<Loop>()->body, true);
      Block before = out.empty() ? Block() : Block{out.back()};
      if (!unroll(program, addressed, trial, is_innermost, before)) stmt = std::move(trial);
    }
    out.push_back(std::move(stmt));
  }
  block = std::move(out);
}

}  // namespace

void unroll_loops(Program& program) {
  const VariableSet addressed = addressed_variables(program);
  for (Function* function : program.functions) {
    const bool runs_once = function == program.main || function == program.initializer;
    unroll_in(program, addressed, function->body, !runs_once);
  }
}

}  // namespace lockstep::lowering
