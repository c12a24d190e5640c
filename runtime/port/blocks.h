// Blocks of bytes on each active PE: structs, transfers, and what the runtime's library works on.
#pragma once

#include "cells.h"

namespace lockstep::port {

/// Where each PE's block is.
struct Block {
  bool is_in_pe;
  Address at;                     ///< For all PEs, or what is added to each one's own address.
  const Address* each = nullptr;  ///< A plane, if the PEs differ.
  const int* owner = nullptr;     ///< A plane that names the PE that holds it, if that is another.

  [[nodiscard]] Address address(int pe) const { return each != nullptr ? each[pe] + at : at; }
};

/// All PEs read before any writes, and the highest wins where they write to one place. Memory of
/// the PEs that has no cells yet gets them in pieces of `grain` bytes.
void copy_blocks(const Block& to, const Block& from, std::size_t bytes, int grain = 4);

/// The runtime's library works on the machine's own PE memory. It is lent room there, for as
/// long as a Stage lives.
class Stage {
 public:
  Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() { machine.stack_top = stack_top_; }

  /// A plane with the address of a new block. One of 0 bytes may grow until the next is made.
  static const std::uint32_t* room(std::size_t bytes);

  /// A copy of `bytes[pe]` bytes for each active PE.
  static const std::uint32_t* copy_in(const Block& from, const int* bytes);
  /// A copy of each active PE's string.
  static const std::uint32_t* copy_text_in(const Block& from);
  /// Copies `bytes[pe] + extra` bytes back, unless `bytes[pe]` is negative.
  static void copy_out(const Block& to, const std::uint32_t* from, const int* bytes, int extra = 0);

 private:
  std::uint32_t stack_top_ = machine.stack_top;
};

}  // namespace lockstep::port
