#include "runtime/port/cells.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <unordered_map>
#include <vector>

namespace lockstep::port::cells {
namespace {

/// A plane's address, plus 8 times the code of its cell's size, plus the byte's place in the cell.
using Entry = std::uint64_t;

constexpr int kWidest = 8;
constexpr Entry kTagBits = 63;
constexpr int kPageBits = 12;
constexpr Address kPageBytes = Address{1} << kPageBits;

constexpr Entry tag_of(std::size_t bytes) { return Entry{8} * (std::countr_zero(bytes) + 1); }

struct Page {
  Address key;  ///< The address of its last byte, so that 0 is no page.
  Entry* entries;
};

/// The pages of the table that were used last.
constexpr Address kCachedPages = 256;
std::array<Page, kCachedPages> cached_pages;

[[gnu::noinline]] Entry* find_page(Address at) {
  static auto* const pages = new std::unordered_map<Address, std::array<Entry, kPageBytes>>;
  const Address key = at | (kPageBytes - 1);
  Page& cached = cached_pages[(at >> kPageBits) % kCachedPages];
  cached = {key, (*pages)[key].data()};
  return cached.entries;
}

[[gnu::always_inline]] inline Entry& entry(Address at) {
  const Page& page = cached_pages[(at >> kPageBits) % kCachedPages];
  const bool is_cached = page.key == (at | (kPageBytes - 1));
  return (is_cached ? page.entries : find_page(at))[at % kPageBytes];
}

/// What an entry says.
struct Byte {
  unsigned char* plane;
  int size;  ///< Of the cell; 0 if there is none.
  int place;

  explicit Byte(Entry entry)
      : plane(runtime::pointer<unsigned char>(entry & ~kTagBits)),
        size((1 << (entry & kTagBits) / 8) / 2),
        place(static_cast<int>(entry % 8)) {}

  [[nodiscard]] unsigned char* on(int pe) const {
    return plane + std::ptrdiff_t{pe} * size + place;
  }
};

/// Planes of one size that are free, each of which holds the address of the next.
std::array<void*, kWidest + 1> free_planes;

/// Is never destroyed, since static destructors and atexit handlers may still use parallel values.
std::vector<Entry>& retired() {
  static auto* const planes = new std::vector<Entry>;
  return *planes;
}

Entry allocate(int bytes) {
  void* plane = free_planes[bytes];
  if (plane != nullptr) {
    free_planes[bytes] = *static_cast<void**>(plane);
  } else {
    plane = bytes == 1   ? static_cast<void*>(machine.planes<std::uint8_t>())
            : bytes == 2 ? static_cast<void*>(machine.planes<std::uint16_t>())
                         : static_cast<void*>(machine.planes<std::uint32_t>(bytes / 4));
  }
  return runtime::address(plane) + tag_of(bytes);
}

void release(const Byte& cell) {
  *reinterpret_cast<void**>(cell.plane) = free_planes[cell.size];
  free_planes[cell.size] = cell.plane;
}

void retire(Entry cell) {
  retired().push_back(cell);
  has_retired_planes = true;
}

void enter(Address at, int bytes, Entry cell) {
  for (int place = 0; place < bytes; ++place) entry(at + place) = cell + place;
}

template <class T>
void copy_column(const Byte& to, const Byte& from) {
  const int count = machine.shape.count;
  for (int pe = 0; pe < count; ++pe) std::memcpy(to.on(pe), from.on(pe), sizeof(T));
}

/// Makes one cell of the bytes, with their values. The cells that they were in stay as they are.
Entry join(Address at, int bytes) {
  const Entry cell = allocate(bytes);
  std::memset(Byte(cell).plane, 0, static_cast<std::size_t>(machine.shape.count) * bytes);
  for (int done = 0; done < bytes;) {
    const Byte from(entry(at + done));
    const bool has_word = std::min(bytes - done, from.size - from.place) >= 4;
    if (from.size != 0) {
      (has_word ? copy_column<std::uint32_t> : copy_column<std::uint8_t>)(Byte(cell + done), from);
    }
    done += has_word ? 4 : 1;
  }
  enter(at, bytes, cell);
  return cell;
}

void* make_cell(Address at, int bytes, Contents contents) {
  if (contents == Contents::kNew) clear(at, bytes);
  std::array<Entry, kWidest> before{};
  bool is_new = true;
  for (int place = 0; place < bytes; ++place) is_new &= (before[place] = entry(at + place)) == 0;
  if (is_new && contents != Contents::kKept) {
    const Entry cell = allocate(bytes);
    enter(at, bytes, cell);
    return Byte(cell).plane;
  }

  const Entry cell = join(at, bytes);
  for (int place = 0; place < bytes; ++place) {
    const Byte old(before[place]);
    if (old.size == 0 || (place > 0 && old.place > 0)) continue;
    // What is left of an old cell is cut into pieces like the new one.
    const Address begin = at + place - old.place;
    const bool is_aligned = bytes < old.size && (at - begin) % bytes == 0;
    const int piece = is_aligned ? bytes : 1;
    for (Address rest = begin; rest < begin + old.size; rest += piece) {
      if (rest < at || rest >= at + bytes) join(rest, piece);
    }
    forget(begin, old.size);
    retire(before[place]);
  }
  return Byte(cell).plane;
}

/// The size of the cell to make for a block's bytes from `at` on.
int piece_for(Address at, std::size_t bytes) { return at % 4 == 0 && bytes >= 4 ? 4 : 1; }

/// A copy with a constant length is a load and a store.
void copy_bytes(void* to, const void* from, std::size_t bytes) {
  if (bytes == 4) {
    std::memcpy(to, from, 4);
  } else if (bytes == 1) {
    std::memcpy(to, from, 1);
  } else {
    std::memcpy(to, from, bytes);
  }
}

template <int kBytes, bool kReads>
void move_lanes(const Address* at, int first, std::uint64_t active, unsigned char* values) {
  for (; active != 0; active &= active - 1) {
    const std::ptrdiff_t lane = std::countr_zero(active);
    const int pe = first + static_cast<int>(lane);
    unsigned char* value = values + lane * kBytes;
    // A cell of another size is left as it is, since the other PEs may go on using it so.
    if (recent(at[lane], kBytes).at == at[lane] || size_at(at[lane]) == kBytes ||
        (!kReads && entry(at[lane]) == 0)) [[likely]] {
      auto* own =
          static_cast<unsigned char*>(plane(at[lane], kBytes)) + std::ptrdiff_t{kBytes} * pe;
      std::memcpy(kReads ? value : own, kReads ? own : value, kBytes);
    } else if (kReads) {
      read(at[lane], pe, value, kBytes);
    } else {
      write(at[lane], pe, value, kBytes);
    }
  }
}

template <bool kReads>
void move_lanes(const Address* at, int first, std::uint64_t active, void* values, int bytes) {
  constexpr std::array kBySize{move_lanes<1, kReads>, move_lanes<2, kReads>, move_lanes<4, kReads>,
                               move_lanes<8, kReads>};
  kBySize[std::countr_zero<unsigned>(bytes)](at, first, active,
                                             static_cast<unsigned char*>(values));
}

}  // namespace

void* find_plane(Address at, int bytes, Contents contents) noexcept {
  const Entry found = entry(at);
  void* plane =
      (found & kTagBits) == tag_of(bytes) ? Byte(found).plane : make_cell(at, bytes, contents);
  recent(at, bytes) = {at, plane};
  return plane;
}

void* scratch(int bytes) {
  retire(allocate(bytes));
  return Byte(retired().back()).plane;
}

void adopt_scratch(Address at, int bytes) {
  const Entry old = entry(at);
  enter(at, bytes, std::exchange(retired().back(), old));
  recent(at, bytes) = {at, Byte(entry(at)).plane};
}

void release_retired_planes() {
  for (const Entry cell : retired()) release(Byte(cell));
  retired().clear();
  has_retired_planes = false;
}

void clear(Address at, std::size_t bytes) {
  require_whole_array();
  for (const Address end = at + bytes; at < end; ++at) {
    const Byte old(entry(at));
    if (old.size == 0) continue;
    release(old);
    at -= old.place;
    forget(at, old.size);
    for (int place = 0; place < old.size; ++place) entry(at + place) = 0;
    at += old.size - 1;
  }
}

bool is_unset(Address at) { return entry(at) == 0; }

int size_at(Address at) {
  const Byte found(entry(at));
  return found.place == 0 ? found.size : 0;
}

void read(Address at, int pe, void* to, std::size_t bytes) {
  for (std::size_t done = 0, part = 0; done < bytes; done += part) {
    static constexpr unsigned char kZero = 0;
    const Byte from(entry(at + done));
    part = std::clamp<std::size_t>(from.size - from.place, 1, bytes - done);
    copy_bytes(static_cast<char*>(to) + done, from.size != 0 ? from.on(pe) : &kZero, part);
  }
}

void write(Address at, int pe, const void* from, std::size_t bytes) {
  for (std::size_t done = 0, part = 0; done < bytes; done += part) {
    if (entry(at + done) == 0) plane(at + done, piece_for(at + done, bytes - done));
    const Byte to(entry(at + done));
    part = std::min<std::size_t>(to.size - to.place, bytes - done);
    copy_bytes(to.on(pe), static_cast<const char*>(from) + done, part);
  }
}

void gather(const Address* at, int first, std::uint64_t active, void* to, int bytes) {
  move_lanes<true>(at, first, active, to, bytes);
}

void scatter(const Address* at, int first, std::uint64_t active, const void* from, int bytes) {
  move_lanes<false>(at, first, active, const_cast<void*>(from), bytes);
}

// For the printer of runtime/model/gdb.

extern "C" int lockstep_pe_count() { return machine.shape.count; }

/// The bytes of each PE in turn, until the next call.
extern "C" const void* lockstep_copy_of(Address at, std::size_t bytes) {
  static std::vector<char> copy;
  copy.resize(bytes * machine.shape.count);
  for (int pe = 0; pe < machine.shape.count; ++pe) read(at, pe, copy.data() + bytes * pe, bytes);
  return copy.data();
}

}  // namespace lockstep::port::cells
