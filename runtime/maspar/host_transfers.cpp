#include "runtime/maspar/host_transfers.h"

#include <algorithm>
#include <cinttypes>
#include <cstring>

#include "runtime/core/host_memory.h"
#include "runtime/core/shape.h"
#include "runtime/library/host_blocks.h"
#include "runtime/maspar/ported.h"
#include "runtime/maspar/visible.h"

namespace lockstep::runtime::maspar {
namespace {

struct PePlace {
  Machine& machine;
  PeAddress address;
};

void check_size(Caller caller, int bytes) {
  if (bytes < 0) stop(caller.where, "%s: the size is negative (%d)", caller.name, bytes);
}

void check_fit(Caller caller, const VisiblePlace& place, std::uint64_t bytes,
               const char* advice = "") {
  if (bytes <= place.variable->bytes - place.offset) return;
  stop(caller.where, "%s: %" PRIu64 " bytes from byte %zu of '%s' pass its end: it has %zu%s",
       caller.name, bytes, place.offset, place.variable->name, place.variable->bytes, advice);
}

unsigned char* singular_memory(Caller caller, const char* role, Address address,
                               std::uint64_t bytes, const char* advice = "") {
  if (const auto place = find_visible(address)) {
    if (place->variable->pe_address != 0) {
      stop(caller.where, "%s: the %s address must be singular, but '%s' is plural", caller.name,
           role, place->variable->name);
    }
    check_fit(caller, *place, bytes, advice);
  } else if (!is_host_memory(address, bytes)) {
    stop(caller.where,
         "%s: the %s address %#" PRIx64 " is not that of %" PRIu64
         " bytes of singular or front-end memory%s",
         caller.name, role, address, bytes, advice);
  }
  return reinterpret_cast<unsigned char*>(address);
}

PePlace pe_memory(Caller caller, const char* role, Machine* machine, Address address, int bytes) {
  if (const auto place = find_visible(address)) {
    if (place->variable->pe_address == 0) {
      stop(caller.where, "%s: the %s address must be plural, but '%s' is singular", caller.name,
           role, place->variable->name);
    }
    check_fit(caller, *place, bytes);
    return {place->program->start(), place->variable->pe_address + place->offset};
  }
  if (machine == nullptr) machine = current_machine();
  if (machine == nullptr || address < kFirstStatic || address > machine->memory_bytes ||
      address + bytes > machine->memory_bytes) {
    stop(caller.where, "%s: the %s address %#" PRIx64 " is not that of %d bytes of PE memory",
         caller.name, role, address, bytes);
  }
  return {*machine, address};
}

void check_rectangle(Caller caller, const Shape& shape, Rectangle area) {
  if (std::min({area.x, area.y, area.nx, area.ny}) >= 0 && area.nx <= shape.columns - area.x &&
      area.ny <= shape.rows - area.y) {
    return;
  }
  stop(caller.where, "%s: the rectangle of %dx%d PEs at (%d, %d) is not inside the %dx%d array: %s",
       caller.name, area.nx, area.ny, area.x, area.y, shape.columns, shape.rows, kHowToReshape);
}

}  // namespace

void copy_singular(Caller caller, Address from, Address to, int bytes) {
  check_size(caller, bytes);
  if (bytes == 0) return;
  const unsigned char* source = singular_memory(caller, "source", from, bytes);
  std::memmove(singular_memory(caller, "destination", to, bytes), source, bytes);
}

void copy_block(Caller caller, Machine* machine, Towards direction, Address from, Address to,
                Rectangle rectangle, int size, int lane_size) {
  check_size(caller, size);
  if (size == 0) return;
  if (machine == nullptr && copy_ported_block != nullptr) {
    return copy_ported_block(caller, direction, from, to, rectangle, size);
  }
  const bool inwards = direction == Towards::kArray;
  const PePlace plural = inwards ? pe_memory(caller, "destination", machine, to, size)
                                 : pe_memory(caller, "source", machine, from, size);
  check_rectangle(caller, plural.machine.shape, rectangle);
  const std::ptrdiff_t row_bytes = std::ptrdiff_t{rectangle.nx} * size;
  const std::uint64_t bytes = row_bytes * rectangle.ny;
  if (bytes == 0) return;
  // A buffer that is too small for whole rows was probably sized for a smaller machine.
  const std::string advice =
      rectangle.nx == plural.machine.shape.columns
          ? "; the array is " + shape_name(plural.machine) + ": " + kHowToReshape
          : "";
  unsigned char* row = singular_memory(caller, inwards ? "source" : "destination",
                                       inwards ? from : to, bytes, advice.c_str());

  for (int y = rectangle.y; y < rectangle.y + rectangle.ny; ++y, row += row_bytes) {
    const int first_pe = y * plural.machine.shape.columns + rectangle.x;
    if (Observer* observer = plural.machine.observer) {
      observer->on_block(caller.where, inwards, plural.address, size, first_pe, rectangle.nx);
    }
    copy_packed(plural.machine, inwards,
                {first_pe, rectangle.nx, static_cast<std::uint32_t>(plural.address),
                 reinterpret_cast<Address>(row), static_cast<std::uint32_t>(size), lane_size});
  }
}

}  // namespace lockstep::runtime::maspar
