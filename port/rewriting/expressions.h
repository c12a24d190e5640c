#pragma once

#include <functional>

#include "port/rewriting/conversions.h"

namespace lockstep::port {

/// Rewrites expressions, inner ones first, so that the edits of each go round those of its
/// operands.
class ExpressionRewriter {
 public:
  /// `rewrite_statement` is for the body of a statement expression.
  ExpressionRewriter(Unit& unit, std::function<void(const Statement&)> rewrite_statement)
      : unit_(unit),
        tokens_(unit.tokens),
        edits_(unit.edits),
        rewrite_statement_(std::move(rewrite_statement)) {}

  /// `feeds_parallel` says that the value goes into a parallel one, which converts it by itself.
  void rewrite(const Expression& node, bool feeds_parallel = false);

 private:
  // expressions.cpp
  void operands(const Expression& node);
  void own_part(const Expression& node, bool feeds_parallel);
  void size(const Expression& node);
  void decay(const Expression& node);
  void subscript(const Expression& node);
  void shift(const Expression& node, ir::Binary op);
  void binary(const Expression& node);
  void logical(const Expression& node);
  void choice(const Expression& node);
  void assignment(const Expression& node);
  [[nodiscard]] bool must_be_parallel(int op) const;

  // calls.cpp
  void call(const Expression& node);
  void fit_arguments(const Expression& node, int open);
  void call_one_of(const Expression& node, const std::vector<const Symbol*>& candidates);
  [[nodiscard]] bool order_matters(const Expression& call) const;
  void choose_overload(const Expression& address);
  void call_through_old_pointer(const Expression& node);
  void remote(const Expression& node);
  void global_or(const Expression& node);

  Unit& unit_;
  const Tokens& tokens_;
  Edits& edits_;
  std::function<void(const Statement&)> rewrite_statement_;
  Parents parents_;
};

}  // namespace lockstep::port
