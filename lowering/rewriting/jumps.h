#pragma once

#include "ir/program.h"

namespace lockstep::lowering {

/// Removes the jumps to the end of `block`, where branches can say the same. `end` is such a jump.
/// Masks are not yet explicit.
///
///     if c { x = 0;  masked continue };  x = x + 1        if c { x = 0 } else { x = x + 1 }
void remove_jumps_to_end(const ir::Program& program, ir::Block& block, const ir::Jump& end);

}  // namespace lockstep::lowering
