#include "runtime/port/state.h"

#include <initializer_list>

#include "runtime/core/shape.h"
#include "runtime/port/cells.h"

namespace lockstep::port {

bool start(const Configuration& usual) {
  const Configuration& chosen = &kConfiguration != nullptr ? kConfiguration : usual;
  const runtime::Model model = machine.is_started() ? machine.model : chosen.model;
  if (runtime::is_torus(model) != runtime::is_torus(usual.model)) {
    runtime::stop(nullptr, "one program cannot hold both ported MPL and ported Cn");
  }
  if (machine.is_started()) return true;
  // An empty cache would seem to hold the cells of the null pointer.
  for (const int bytes : {1, 2, 4, 8}) cells::forget(0, bytes);
  machine.start({.model = chosen.model,
                 .columns = chosen.columns,
                 .rows = chosen.rows,
                 .static_bytes = runtime::kFirstStatic,
                 .static_plane_bytes = 0,
                 .vector_targets = 0,
                 .is_library = false});
  return true;
}

void stop_at_whole_array_code() {
  runtime::stop(nullptr,
                "a fused block or a fusable function works on the whole array: name each variable "
                "that the block sets, and move calls and communication out of it");
}

void stop_at_memory_in_call() {
  runtime::stop(nullptr, "a fusable function reads PE memory: pass the value as an argument");
}

void stop_at_cast_in_strip() {
  runtime::stop(nullptr,
                "a cast to a pointer to parallel values must be made before a fused block");
}

}  // namespace lockstep::port
