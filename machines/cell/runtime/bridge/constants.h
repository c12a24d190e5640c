// Converts the constants of the C library whose values differ between the Cell and the host.
// include/system/ gives the guest its own.
#pragma once

#include <span>

namespace lockstep::cell::guest {

struct Constant {
  int guest;
  int host;
};

/// Converts a set of flags. Those that are not listed have one value on both sides.
inline int convert_flags(int flags, std::span<const Constant> table, int Constant::* from,
                         int Constant::* to) {
  int kept = flags;
  int converted = 0;
  for (const Constant& flag : table) {
    kept &= ~(flag.*from);
    if ((flags & flag.*from) != 0) converted |= flag.*to;
  }
  return kept | converted;
}

inline int host_flags(int flags, std::span<const Constant> table) {
  return convert_flags(flags, table, &Constant::guest, &Constant::host);
}

inline int guest_flags(int flags, std::span<const Constant> table) {
  return convert_flags(flags, table, &Constant::host, &Constant::guest);
}

}  // namespace lockstep::cell::guest
