// Who has reserved which line of memory, by `lwarx` on the PPU or `getllar` on an SPE. A holder is
// any address that stands for one thread or SPE. All of this needs the model's mutex.
#pragma once

#include <cstddef>

#include "machines/common/runtime/transfers.h"

namespace lockstep::cell {

inline constexpr std::size_t kLine = 128;

/// Reserves the line that `place` lies in, instead of the holder's earlier one.
void reserve_line(const void* holder, const std::byte* place);
void release_line(const void* holder);

/// Whether no DMA and no atomic store has written to the line since. The model does not see a plain
/// store of the PPU, so the holder must also compare the bytes.
bool holds_line(const void* holder);

/// Takes away all reservations of these bytes.
void break_reservations(cores::Bytes written);

}  // namespace lockstep::cell
