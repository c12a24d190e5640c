#pragma once

#include "emit/statements.h"

namespace lockstep::emit {

/// A loop over the PEs, one at a time.
void write_scalar_region(const Scene& scene, const ir::Region& region);

enum class Setting : std::uint8_t { kAlone, kInRowTile, kInSkewedTiles };

/// A loop over strips of PEs.
void write_vector_region(const Scene& scene, const ir::Stmt& stmt, Setting setting);

/// A loop that runs tile by tile.
void write_tile(const Scene& scene, const ir::Stmt& stmt);

/// What follows `[=` in a lambda that runs `body`.
std::string captures_of(const Names& names, const ir::Block& body);

/// The template arguments that name a reduction to the runtime: its operation and its type.
std::string reduction_arguments(ir::Reduction op, ir::Type type);
inline std::string reduction_arguments(const ir::Reduce& reduce) {
  return reduction_arguments(reduce.op, reduce.value->type);
}

}  // namespace lockstep::emit
