// Which pointers lie in memory, where their bytes can be copied or read as something else.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>

#include "machines/common/rewrites/ast_loops.h"

namespace lockstep::rewrite {

/// `escaped` are the variables whose address the function takes. In C++ a name may also stand in a
/// capture or a template argument, so only variables that a C unit may share count there.
inline bool is_pointer_in_memory(const clang::VarDecl* variable, const VariableSet& escaped) {
  if (!variable->getType()->isObjectPointerType()) return false;
  if (variable->hasAttr<clang::SectionAttr>()) return true;
  if (variable->getASTContext().getLangOpts().CPlusPlus) {
    return variable->isExternallyVisible() && !variable->isConstexpr();
  }
  return variable->hasGlobalStorage() || escaped.contains(variable);
}

inline bool is_pointer_in_memory(const clang::Expr* place, const VariableSet& escaped) {
  place = place->IgnoreParens();
  if (!place->getType()->isObjectPointerType()) return false;
  if (const clang::VarDecl* variable = named_variable(place)) {
    return is_pointer_in_memory(variable, escaped);
  }
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(place);
  return llvm::isa<clang::MemberExpr, clang::ArraySubscriptExpr>(place) ||
         (unary && unary->getOpcode() == clang::UO_Deref);
}

/// Whether an initialiser is written out, and gives a pointer that is neither null nor a string.
inline bool is_initial_address(clang::ASTContext& context, const clang::Expr* value) {
  return value && value->getType()->isObjectPointerType() && value->getSourceRange().isValid() &&
         !llvm::isa<clang::InitListExpr, clang::StringLiteral>(value->IgnoreParenCasts()) &&
         value->IgnoreParenCasts()->isNullPointerConstant(
             context, clang::Expr::NPC_ValueDependentIsNull) == 0;
}

}  // namespace lockstep::rewrite
