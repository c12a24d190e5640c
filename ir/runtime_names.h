#pragma once

#include <array>
#include <string_view>

#include "ir/stmt.h"

namespace lockstep::ir {

/// What generated code calls the operation, as a template argument of the runtime.
constexpr std::string_view runtime_name_of(Reduction op) {
  constexpr std::array kNames{"ls::Combine::kAdd", "ls::Combine::kMultiply", "ls::Combine::kMin",
                              "ls::Combine::kMax", "ls::Combine::kAnd",      "ls::Combine::kOr"};
  return kNames.at(static_cast<std::size_t>(op));
}

}  // namespace lockstep::ir
