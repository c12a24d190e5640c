// What makes a Cn program a .csx, which a host can load through csapi.h.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "../core/machine.h"

namespace lockstep::runtime::clearspeed {

/// A mono variable that the host may ask for.
struct Symbol {
  const char* name;
  const volatile void* address;
  std::size_t bytes;
  bool holds_pointers;  ///< It is a pointer to mono data, or an array of them.
};

/// Call it once the variables are initialised, and before main. If a host has loaded this program,
/// serves its requests from now until it leaves, and returns when it says to run.
void await_host(const Machine& machine, const Symbol* first, const Symbol* end);

inline void await_host(const Machine& machine, std::initializer_list<Symbol> symbols) {
  await_host(machine, symbols.begin(), symbols.end());
}

}  // namespace lockstep::runtime::clearspeed
