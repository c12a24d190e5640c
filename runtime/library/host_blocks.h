// Copies blocks between PE memory and the host's memory. blockIn, blockOut, p_read and p_write come
// here, and Cn's transfers, which core/library.h declares, take the same way.
#pragma once

#include <cstdint>

#include "runtime/core/machine.h"

namespace lockstep::runtime {

/// Blocks of consecutive PEs that have one address in PE memory and are evenly spaced on the host.
struct PackedBlocks {
  int first_pe;
  int pes;
  std::uint32_t in_pe;
  Address in_host;
  std::uint32_t bytes;
  int lane_size = 4;     ///< As for transfer().
  std::int64_t gap = 0;  ///< From the end of one block on the host to the start of the next.
};

void copy_packed(const Machine& machine, bool to_pe, const PackedBlocks& blocks);

}  // namespace lockstep::runtime
