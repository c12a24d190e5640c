#include <algorithm>
#include <span>

#include "lowering/passes.h"
#include "lowering/rewriting/copy.h"
#include "lowering/rewriting/fold.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

constexpr int kMostIterations = 16;
constexpr std::size_t kFurthestStart = 8;
// In the units of size_of(). A long body hides the cost of its loop and its subscripts as it is.
constexpr int kLargestBody = 60;
constexpr int kLargestResult = 2400;

bool is_fixed(const Expr& value) {
  return integer_value(value) ||
         (parts_of(value).root != nullptr && parts_of(value).step == 0 && !value->parallel);
}

/// Runs a loop's uniform part ahead of time, however it counts, and writes out each iteration.
class Unroller {
 public:
  Unroller(const VariableSet& addressed, const Stmt& loop, std::span<const Stmt> before)
      : addressed_(addressed), loop_(*loop.as<Loop>()), changing_(assigned_in(loop)) {
    for (const Stmt& stmt : before.last(std::min(before.size(), kFurthestStart))) {
      stmt.is<Assign>() ? learn(stmt) : values_.clear();
    }
  }

  /// The iterations, if they are few and their constants are worth the larger code.
  std::optional<Block> unrolled(bool is_innermost) && {
    for (int iteration = 0; iteration <= kMostIterations && size_ <= kLargestResult; ++iteration) {
      for (const Block* block : {&loop_.body, &loop_.step}) {
        for (const Stmt& stmt : *block) {
          const auto* test = stmt.as<Test>();
          const auto goes_on = test != nullptr ? integer_value(known(test->condition)) : 1;
          if (!goes_on || (test == nullptr && !add(stmt))) return {};
          if (*goes_on != 0) continue;
          return is_worth_it(iteration, is_innermost) ? std::optional(std::move(out_))
                                                      : std::nullopt;
        }
      }
    }
    return {};
  }

 private:
  [[nodiscard]] Expr known(const Expr& expr) const {
    return fold(rewrite(expr, [&](const Expr& node) {
      Variable* variable = variable_of(node);
      return variable != nullptr && values_.contains(variable) ? values_.at(variable) : node;
    }));
  }

  void learn(const Stmt& stmt) {
    for (Variable* variable : assigned_in(stmt)) values_.erase(variable);
    Variable* variable = stmt.is<Assign>() ? assigned_variable(stmt) : nullptr;
    if (variable != nullptr && !variable->parallel && !addressed_.contains(variable) &&
        is_fixed(*stored_value(stmt)))
      values_[variable] = *stored_value(stmt);
  }

  bool add(const Stmt& stmt) {
    if (any_stmt(stmt, [](const Stmt& inner) { return !inner.is<Assign, If, Send>(); }))
      return false;
    Block copy{stmt};
    // What a branch sets may have either value further on in it.
    if (stmt.is<If>()) learn(stmt);
    for_each_stmt(copy, [&](Stmt& inner) {
      for_each_node(inner, [&](const Expr& node) { gains_ = gains_ || names_something(node); });
      for_each_expr(inner, [&](Expr& expr) { expr = known(expr); });
    });
    learn(copy.front());
    if (any_stmt(copy, [](const Stmt& inner) { return is_parallel(inner); }))
      size_ += size_of(stmt);
    append(out_, std::move(copy));
    return true;
  }

  // Whether a constant in place of a counter names an element or a neighbour.
  [[nodiscard]] bool names_something(const Expr& node) const {
    const auto is_counted = [&](const Expr& part) {
      return any_node(part, [&](const Expr& leaf) {
        Variable* variable = variable_of(leaf);
        return variable != nullptr && changing_.contains(variable) && values_.contains(variable);
      });
    };
    if (node->as<Fetch>() != nullptr)
      return node->operands.size() == 3 &&
             (is_counted(node->operands[1]) || is_counted(node->operands[2]));
    return node->type == Type::kPeAddress && !node->parallel && is_counted(node) &&
           parts_of(known(node)).root != nullptr;
  }

  [[nodiscard]] bool is_worth_it(int iterations, bool is_innermost) const {
    // Constant subscripts tell what other PEs fetch from what is stored, which saves whole passes.
    const bool separates = size_ <= kLargestResult / 2 && any_stmt(out_, fetches);
    return gains_ && size_ <= kLargestResult &&
           (!is_innermost || size_ <= kLargestBody * std::max(iterations, 1) || separates);
  }

  const VariableSet& addressed_;
  const Loop& loop_;
  VariableSet changing_;
  VariableMap<Expr> values_;
  Block out_;
  int size_ = 0;
  bool gains_ = false;
};

// Only a nest that unrolls whole, inside a loop that stays, repays the larger code.
void unroll_in(const VariableSet& addressed, Block& block, bool in_loop) {
  Block out;
  for (Stmt& stmt : block) {
    if (!stmt.is<Loop>()) {
      for_each_block(stmt, [&](Block& inner) { unroll_in(addressed, inner, in_loop); });
      out.push_back(std::move(stmt));
      continue;
    }
    const bool is_innermost = std::ranges::none_of(stmt.as<Loop>()->body, has_loop);
    Stmt inside_unrolled = stmt;
    unroll_in(addressed, inside_unrolled.as<Loop>()->body, true);
    std::optional<Block> iterations =
        Unroller(addressed, inside_unrolled, out).unrolled(is_innermost);
    if (iterations && in_loop) {
      append(out, *std::move(iterations));
    } else {
      out.push_back(std::move(iterations ? stmt : inside_unrolled));
    }
  }
  block = std::move(out);
}

}  // namespace

void unroll_loops(Program& program) {
  const VariableSet addressed = addressed_variables(program);
  for (Function* function : program.functions) {
    const bool runs_once = function == program.main || function == program.initializer;
    unroll_in(addressed, function->body, !runs_once);
  }
}

}  // namespace lockstep::lowering
