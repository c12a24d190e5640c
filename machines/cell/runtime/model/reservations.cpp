#include "machines/cell/runtime/model/reservations.h"

#include <map>

#include "machines/cell/runtime/model/address_space.h"

namespace lockstep::cell {
namespace {

std::map<const void*, const std::byte*>& reserved_lines() {
  static auto& lines = *new std::map<const void*, const std::byte*>;  // SPEs may outlast `main`.
  return lines;
}

}  // namespace

void reserve_line(const void* holder, const std::byte* place) {
  reserved_lines()[holder] = place - (address_of(place) % kLine);
}

void release_line(const void* holder) { reserved_lines().erase(holder); }

bool holds_line(const void* holder) { return reserved_lines().contains(holder); }

void break_reservations(cores::Bytes written) {
  std::erase_if(reserved_lines(),
                [&](const auto& entry) { return cores::overlap({entry.second, kLine}, written); });
}

}  // namespace lockstep::cell
