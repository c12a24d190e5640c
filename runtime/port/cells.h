// Where parallel values live.
//
// A parallel<T> is a stand-in of sizeof(T) bytes that holds nothing. So arrays, pointers, casts and
// sizeof are those of C++, and the address of a stand-in is an address in PE memory. A table leads
// from each of its bytes to a *cell*: a plane with one scalar for each PE. A byte with no cell is 0
// on every PE. Cells take the size of the last access, so unions keep their meaning and every other
// access is a plain vector load.
#pragma once

#include <cstddef>

#include "state.h"

namespace lockstep::port::cells {

enum class Contents : std::uint8_t {
  kKept,
  kDropped,  ///< The caller is about to set the cell on every PE.
  kNew,      ///< An object starts here, so whatever cells it overlaps belong to dead ones.
};

/// The cells that were used last: a direct-mapped cache for each of the four sizes.
struct Recent {
  Address at;
  void* plane;
};
inline constexpr Address kRecentCells = 4096;
inline Recent recent_cells[4][kRecentCells];

[[gnu::always_inline]] inline Recent& recent(Address at, unsigned bytes) {
  // This is `at / bytes % kRecentCells`, in a form that needs no shift.
  const Address offset = (at & (kRecentCells - 1) * bytes) * (sizeof(Recent) / bytes);
  return *runtime::pointer<Recent>(runtime::address(recent_cells[__builtin_ctz(bytes)]) + offset);
}

/// Leaves an address in the cache that belongs in another slot, and so matches nothing.
inline void forget(Address at, int bytes) { recent(at, bytes).at = at + bytes; }

[[gnu::leaf]] void* find_plane(Address at, int bytes, Contents contents) noexcept;

/// The plane of the cell of `bytes` at `at`, which is made if need be. A plane that this replaces
/// can be read until end_statement().
[[gnu::always_inline]] inline void* plane(Address at, int bytes,
                                          Contents contents = Contents::kKept) {
  const Recent& found = recent(at, bytes);
  return __builtin_expect(found.at == at, 1) ? found.plane : find_plane(at, bytes, contents);
}

/// A plane that lasts until end_statement().
void* scratch(int bytes);

/// Gives the cell at `at` the plane that scratch() gave last, and retires its old one.
void adopt_scratch(Address at, int bytes);

inline bool has_retired_planes = false;
void release_retired_planes();

inline void end_statement() {
  if (has_retired_planes) release_retired_planes();
}

/// Makes the bytes of a new object 0 on every PE, and frees each cell that they overlap.
void clear(Address at, std::size_t bytes);

/// Whether the byte is in no cell.
bool is_unset(Address at);

/// The size of the cell that starts at `at`; 0 if none does.
int size_at(Address at);

// One PE's bytes, whatever cells they lie in.
void read(Address at, int pe, void* to, std::size_t bytes);
void write(Address at, int pe, const void* from, std::size_t bytes);

/// The same for the scalars of PEs from `first` on, each at its own address. Only the PEs that have
/// a bit in `active` take part.
void gather(const Address* at, int first, std::uint64_t active, void* to, int bytes);
void scatter(const Address* at, int first, std::uint64_t active, const void* from, int bytes);

}  // namespace lockstep::port::cells
