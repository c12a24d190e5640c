// Moves data between MasPar's front end and the array. Both sides' calls come here.
#pragma once

#include <cstdint>

#include "../core/machine.h"

namespace lockstep::runtime::maspar {

enum class Towards : std::uint8_t { kArray, kFrontEnd };

/// The name of the call and its place, for messages.
struct Caller {
  const char* name;
  const char* where;
};

struct Rectangle {
  int x;
  int y;
  int nx;
  int ny;
};

/// Both sides share singular memory, so this has no direction.
void copy_singular(Caller caller, Address from, Address to, int bytes);

/// `machine` is null if the caller is the front end, which may have several. `lane_size` is as for
/// runtime::transfer().
void copy_block(Caller caller, Machine* machine, Towards direction, Address from, Address to,
                Rectangle rectangle, int size, int lane_size = 4);

// MPL's calls, in which "in" is towards the array.

inline int copy_in(const Context& context, Address from, Address to, int bytes) {
  copy_singular({"copyIn", context.where}, from, to, bytes);
  return 0;
}

inline int copy_out(const Context& context, Address from, Address to, int bytes) {
  copy_singular({"copyOut", context.where}, from, to, bytes);
  return 0;
}

inline int block_in(const Context& context, Address from, Address to, int x, int y, int nx, int ny,
                    int size, int lane_size = 4) {
  copy_block({"blockIn", context.where}, &context.machine, Towards::kArray, from, to,
             {x, y, nx, ny}, size, lane_size);
  return 0;
}

inline int block_out(const Context& context, Address from, Address to, int x, int y, int nx, int ny,
                     int size, int lane_size = 4) {
  copy_block({"blockOut", context.where}, &context.machine, Towards::kFrontEnd, from, to,
             {x, y, nx, ny}, size, lane_size);
  return 0;
}

}  // namespace lockstep::runtime::maspar
