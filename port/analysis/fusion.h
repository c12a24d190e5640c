// Which code can run one strip of PEs at a time, from its first statement to its last.
//
// That is so if no PE can tell: the code does not communicate, and its uniform part changes nothing
// but counters, which each strip works out again for itself.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "port/analysis/effects.h"

namespace lockstep::port {

/// What the plans need to know beside the tree.
struct FusionFacts {
  const Effects& effects;
  /// The functions that a strip can call.
  const std::set<const Symbol*>& fusable;
  /// Whether a declaration has the parallel keyword itself, and not through a typedef. Only then
  /// does it declare a variable of the strip.
  std::function<bool(const Declaration&)> has_keyword;
  /// Whether a statement declares something parallel that is static, extern or a type.
  std::function<bool(const Statement&)> has_lasting_declaration;
};

struct Fusion {
  /// What the block has to name, in the order of their first uses.
  std::vector<const Declaration*> variables;
  /// Why the code cannot be fused; empty if it can, or if it does nothing on the PEs.
  std::string obstacle;
  /// How many of its statements would each make a pass over the array.
  int passes = 0;
};

/// Plans a `fused` block round statements of the function that follow each other.
Fusion plan_fusion(std::span<const Statement* const> statements, const Declaration& function,
                   const FusionFacts& facts);

/// Whether the function works out a parallel number from its arguments and from uniform data, in a
/// way that can be fused.
bool can_be_fusable(const Declaration& function, const FusionFacts& facts);

/// The Loop in the Sequence that a `for` makes of its start and its Loop, and otherwise null.
const Statement* loop_of_for(const Statement& node);

}  // namespace lockstep::port
