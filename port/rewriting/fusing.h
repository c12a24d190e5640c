// Decides where fusing is worth the words that it adds to the text.
#pragma once

#include <map>

#include "port/rewriting/unit.h"

namespace lockstep::port {

struct FusedBlock {
  const Statement* first;
  std::string opening;
};

/// The blocks of a function, each under its last statement.
std::map<const Statement*, FusedBlock> fused_blocks(const Unit& unit, const Declaration& function);

}  // namespace lockstep::port
