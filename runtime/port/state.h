// The one machine that the ported code of a process runs on.
#pragma once

#include <utility>

#include "../core/scalar.h"

namespace lockstep::port {

using runtime::Address;
using runtime::Flag;

/// What LOCKSTEP_MACHINE says.
struct Configuration {
  runtime::Model model;
  int columns;
  int rows;
};

/// Defined by the source that uses LOCKSTEP_MACHINE, if any does.
[[gnu::weak]] extern const Configuration kConfiguration;

inline runtime::Machine machine;

/// Whether a strip is going through a fused block or a fusable function.
inline bool is_fusing = false;

/// Starts the machine at the first call. `usual` holds unless the program names its own.
bool start(const Configuration& usual);

/// MPL skips code that no PE reaches, and Cn runs it.
inline bool skips_idle_code() { return machine.model <= runtime::Model::kMp2; }

inline runtime::Context context() { return {machine, machine.active, nullptr}; }

[[noreturn, gnu::cold]] void stop_at_whole_array_code();
[[noreturn, gnu::cold]] void stop_at_cast_in_strip();
[[noreturn, gnu::cold]] void stop_at_memory_in_call();

/// Stands before each operation that would go wrong if it ran once for each strip.
inline void require_whole_array() {
  if (is_fusing) stop_at_whole_array_code();
}

}  // namespace lockstep::port

/// Names the machine in one source of a program, as in LOCKSTEP_MACHINE(Mp2, 64, 32). The model is
/// Mp1, Mp2, Csx600 or Csx700. LOCKSTEP_PES can still name another shape.
#define LOCKSTEP_MACHINE(model, columns, rows)                             \
  const ::lockstep::port::Configuration lockstep::port::kConfiguration = { \
      ::lockstep::runtime::Model::k##model, columns, rows}
