#include "runtime/port/blocks.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "runtime/library/pes.h"
#include "runtime/port/moves.h"

namespace lockstep::port {
namespace {

template <class Visit>
void for_each_active(Visit visit) {
  const Flag* active = machine.active;
  const int count = machine.shape.count;
  // It tells the compiler what Machine::start() has made sure of.
  if (count <= 0) __builtin_unreachable();
  runtime::for_each_active({machine, active, nullptr}, visit);
}

/// Calls `visit` with a 0 of the unsigned type of `bytes`.
template <class Visit>
void with_type_of(int bytes, Visit visit) {
  if (bytes == 1) visit(std::uint8_t{});
  if (bytes == 2) visit(std::uint16_t{});
  if (bytes == 4) visit(std::uint32_t{});
  if (bytes == 8) visit(std::uint64_t{});
}

int owner_of(const Block& block, int pe) {
  return block.owner != nullptr ? block.owner[pe] & (machine.shape.count - 1) : pe;
}

void read_block(const Block& from, int pe, void* to, std::size_t bytes) {
  if (from.is_in_pe) return cells::read(from.address(pe), owner_of(from, pe), to, bytes);
  std::memcpy(to, runtime::pointer<void>(from.address(pe)), bytes);
}

void write_block(const Block& to, int pe, const void* from, std::size_t bytes) {
  if (to.is_in_pe) return cells::write(to.address(pe), owner_of(to, pe), from, bytes);
  std::memcpy(runtime::pointer<void>(to.address(pe)), from, bytes);
}

bool is_whole_planes(const Block& block) { return block.is_in_pe && block.each == nullptr; }

template <class T>
void copy_cell(const Block& to, const Block& from, std::size_t offset) {
  const auto plane_of = [&](const Block& block, cells::Contents contents) {
    return static_cast<T*>(block.is_in_pe ? cells::plane(block.at + offset, sizeof(T), contents)
                                          : nullptr);
  };
  const bool sets_all = machine.active == machine.everyone && to.owner == nullptr;
  const T* source = plane_of(from, cells::Contents::kKept);
  T* target = plane_of(to, sets_all ? cells::Contents::kDropped : cells::Contents::kKept);
  if (!from.is_in_pe && from.each == nullptr && sets_all) {
    std::fill_n(target, machine.shape.count, runtime::load<T>(from.at + offset));
  } else if (!from.is_in_pe) {
    for_each_active(
        [=](int pe) { target[owner_of(to, pe)] = runtime::load<T>(from.address(pe) + offset); });
  } else if (to.owner == nullptr) {
    move_plane(sizeof(T), target, source, from.owner);
  } else {
    for_each_active([=](int pe) { target[owner_of(to, pe)] = source[owner_of(from, pe)]; });
  }
}

/// Copies from the same place on every PE to uniform memory. Fails unless all the cells hold a T.
template <class T>
bool copy_cells_out(const Block& to, Address from, std::size_t bytes) {
  if (bytes % sizeof(T) != 0) return false;
  std::vector<const T*> planes;
  for (Address at = from; at < from + bytes; at += sizeof(T)) {
    if (cells::size_at(at) != sizeof(T)) return false;
    planes.push_back(static_cast<const T*>(cells::plane(at, sizeof(T))));
  }
  for_each_active([&](int pe) {
    Address next = to.address(pe);
    for (const T* plane : planes)
      runtime::store<T>(std::exchange(next, next + sizeof(T)), plane[pe]);
  });
  return true;
}

/// For a target that is the same place on every PE, and which the source does not overlap.
void copy_cells(const Block& to, const Block& from, std::size_t bytes, int grain) {
  for (std::size_t done = 0, size = 0; done < bytes; done += size) {
    size = from.is_in_pe ? cells::size_at(from.at + done) : 0;
    if (size == 0) size = cells::size_at(to.at + done);
    const bool is_zero_already =
        from.is_in_pe && cells::is_unset(from.at + done) && cells::is_unset(to.at + done);
    if (size == 0 && !from.is_in_pe && (to.at + done) % grain == 0) size = grain;
    if (size == 0 || size > bytes - done) size = 1;
    if (is_zero_already) continue;
    with_type_of(static_cast<int>(size),
                 [&](auto zero) { copy_cell<decltype(zero)>(to, from, done); });
  }
}

}  // namespace

void copy_blocks(const Block& to, const Block& from, std::size_t bytes, int grain) {
  require_whole_array();
  if (static_cast<std::ptrdiff_t>(bytes) < 0 || bytes > machine.memory_bytes) {
    for_each_active([&](int) {
      runtime::stop(nullptr, "a block of %td bytes cannot be in PE memory",
                    static_cast<std::ptrdiff_t>(bytes));
    });
    return;
  }
  const bool are_apart = to.at + bytes <= from.at || from.at + bytes <= to.at;
  if (is_whole_planes(to) && (!from.is_in_pe || (is_whole_planes(from) && are_apart))) {
    return copy_cells(to, from, bytes, grain);
  }
  if (!to.is_in_pe && from.is_in_pe) {
    bool is_done = false;
    if (is_whole_planes(from) && from.owner == nullptr) {
      with_type_of(cells::size_at(from.at), [&](auto zero) {
        is_done = copy_cells_out<decltype(zero)>(to, from.at, bytes);
      });
    }
    if (is_done) return;
    return for_each_active(
        [&](int pe) { read_block(from, pe, runtime::pointer<void>(to.address(pe)), bytes); });
  }
  std::vector<char> copies;
  for_each_active([&](int pe) {
    copies.resize(copies.size() + bytes);
    read_block(from, pe, copies.data() + copies.size() - bytes, bytes);
  });
  const char* next = copies.data();
  for_each_active([&](int pe) { write_block(to, pe, std::exchange(next, next + bytes), bytes); });
}

const std::uint32_t* Stage::room(std::size_t bytes) {
  const std::size_t rounded = (bytes + 7) / 8 * 8;
  if (rounded > machine.stack_end - machine.stack_top) runtime::stop_out_of_pe_memory(nullptr);
  auto* addresses = static_cast<std::uint32_t*>(cells::scratch(sizeof(std::uint32_t)));
  std::fill_n(addresses, machine.shape.count, machine.stack_top);
  machine.stack_top += rounded;
  return addresses;
}

const std::uint32_t* Stage::copy_in(const Block& from, const int* bytes) {
  int longest = 0;
  for_each_active([&](int pe) { longest = std::max(longest, bytes[pe]); });
  const std::uint32_t* copy = room(longest);
  for_each_active([&](int pe) {
    for (int at = 0; at < bytes[pe]; ++at) {
      read_block({from.is_in_pe, from.address(pe) + at}, pe, machine.byte(copy[pe] + at, pe), 1);
    }
  });
  return copy;
}

const std::uint32_t* Stage::copy_text_in(const Block& from) {
  auto* bytes = static_cast<int*>(cells::scratch(sizeof(int)));
  for_each_active([&](int pe) {
    bytes[pe] = 0;
    for (char letter = 1; letter != 0; ++bytes[pe]) {
      read_block({from.is_in_pe, from.address(pe) + bytes[pe]}, pe, &letter, 1);
    }
  });
  auto* copy = const_cast<std::uint32_t*>(copy_in(from, bytes));
  for_each_active([&](int pe) { copy[pe] = from.address(pe) != 0 ? copy[pe] : 0; });
  return copy;
}

void Stage::copy_out(const Block& to, const std::uint32_t* from, const int* bytes, int extra) {
  for_each_active([&](int pe) {
    for (int at = 0; bytes[pe] >= 0 && at < bytes[pe] + extra; ++at) {
      cells::write(to.address(pe) + at, pe, machine.byte(from[pe] + at, pe), 1);
    }
  });
}

}  // namespace lockstep::port
