// What the expansions of both dialects are made of.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "frontends/c/library.h"
#include "frontends/library/term.h"

namespace lockstep::frontends::library {

/// An argument, evaluated once.
Term saved(Invocation& call, std::size_t index);

Term reduce(ir::Builder& builder, ir::Reduction op, const ir::Expr& value);
Expansion reduction(ir::Reduction op);

/// Whether a kBool holds on any active PE.
Term on_any_pe(ir::Builder& builder, const Term& condition);

using Role = ir::RuntimeCall::Role;

/// A function of runtime/core/library.h.
struct RuntimeFunction {
  Role role;
  std::string symbol;
  /// A letter for each argument: `u` if it goes as a uniform value, `p` as a plane. Further
  /// arguments go as one list after a `*`.
  std::string_view passing;
  ir::Type result = ir::Type::kVoid;
  bool result_is_parallel = true;

  ir::Expr call(ir::Builder& builder, std::vector<ir::Expr> arguments) const;
  ir::Expr operator()(Invocation& invocation) const {
    return call(invocation.builder, invocation.arguments);
  }
};

/// Walks `bytes` bytes of the blocks at `addresses` from the first to the last, in pieces of
/// Invocation::element_size where all are aligned. `visit` gets the type of a piece and its address
/// in each block.
void for_each_piece(Invocation& call, const std::vector<ir::Expr>& addresses, const ir::Expr& bytes,
                    const std::function<void(ir::Type, const std::vector<ir::Expr>&)>& visit);

}  // namespace lockstep::frontends::library
