// Blocks that go from PE to PE with plural addresses, over the xnet or the router. Neighbours whose
// blocks have the same addresses and go the same way move them together, a vector at a time.
#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/core/library.h"
#include "runtime/library/pes.h"
#include "runtime/library/targets.h"

// clang-format off
#define HWY_TARGET_INCLUDE "runtime/library/pe_blocks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lockstep::runtime::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "runtime/library/group-inl.h"

/// All PEs move this much of their blocks before any moves more, so that the lines of the cache
/// that neighbours share are still there, and few planes are read at a time.
constexpr std::uint32_t kChunk = 64;

/// One end of each active PE's copy, as planes.
struct Ends {
  const int* pe;  ///< Null for the active PE itself.
  const std::uint32_t* address;
};

/// A block on one PE, and those at the same address on the PEs after it.
struct Column {
  Word* words;
  std::ptrdiff_t pitch;
  std::uint32_t last_byte;
  std::uint32_t start;

  [[nodiscard]] Word* word_at(std::uint32_t offset) const {
    return words + ((start + offset) & last_byte) / 4 * pitch;
  }

  [[nodiscard]] std::uint8_t* byte_at(std::uint32_t offset) const {
    return reinterpret_cast<std::uint8_t*>(word_at(offset)) + (start + offset) % 4;
  }
};

/// Copies `bytes` for the lanes of `wanted` that are all ones.
template <class D>
HWY_INLINE void copy_column(D d, hn::Vec<D> wanted, Column from, Column to, std::uint32_t bytes) {
  const auto put = [&](std::uint32_t offset, hn::Vec<D> word, hn::Vec<D> bits) HWY_ATTR {
    const auto kept = hn::AndNot(bits, hn::LoadU(d, to.word_at(offset)));
    hn::StoreU(hn::OrAnd(kept, word, bits), d, to.word_at(offset));
  };
  if ((from.start | to.start | bytes) % 4 == 0) {
    for (std::uint32_t done = 0; done < bytes; done += 4)
      put(done, hn::LoadU(d, from.word_at(done)), wanted);
    return;
  }
  // Each word of the target is made of two of the source, and the first and last are not whole.
  const std::uint32_t skipped = to.start % 4;
  const std::uint32_t end = skipped + bytes;
  from.start -= skipped;
  const int shift = 8 * static_cast<int>(from.start % 4);
  for (std::uint32_t done = 0; done < end; done += 4) {
    auto word = hn::ShiftRightSame(hn::LoadU(d, from.word_at(done)), shift);
    if (shift != 0)
      word = hn::Or(word, hn::ShiftLeftSame(hn::LoadU(d, from.word_at(done + 4)), 32 - shift));
    Word bits = done == 0 ? ~0U << 8 * skipped : ~0U;
    if (end - done < 4) bits &= ~(~0U << 8 * (end - done));
    put(done, word, hn::And(wanted, hn::Set(d, bits)));
  }
}

HWY_INLINE void copy_one(Column from, Column to, std::uint32_t bytes) {
  constexpr std::uint32_t kFewestForShifts = 6;
  if ((from.start | to.start | bytes) % 4 == 0) {
    for (std::uint32_t done = 0; done < bytes; done += 4) *to.word_at(done) = *from.word_at(done);
  } else if (bytes < kFewestForShifts) {
    for (std::uint32_t done = 0; done < bytes; ++done) *to.byte_at(done) = *from.byte_at(done);
  } else {
    const hn::CappedTag<Word, 1> one;
    copy_column(one, hn::Set(one, ~0U), from, to, bytes);
  }
}

/// Copies `bytes` from `offset` on in each block. No source overlaps a target.
class PartCopy {
 public:
  PartCopy(const Machine& machine, Ends from, Ends to, std::uint32_t offset, std::uint32_t bytes)
      : memory_{machine.words, machine.shape.pitch, machine.memory_bytes - 1, offset},
        last_pe_(machine.shape.count - 1),
        from_(from),
        to_(to),
        bytes_(bytes) {}

  HWY_INLINE void run(const Flag* active, bool keeps_order) const {
    // Where data choose the routes, the next groups are likely to be no better.
    constexpr int kUntriedGroups = 7;
    int untried = 0;
    for (int first = 0; first <= last_pe_; first += kGroup) {
      Members left = members_of(load_active(active + first));
      if (left != 0 && untried-- == 0) {
        left = copy_together(first, left, keeps_order);
        untried = left != 0 ? kUntriedGroups : 0;
      }
      copy_singly(first, left);
    }
  }

 private:
  [[nodiscard]] HWY_INLINE Column column_of(Ends ends, int pe) const {
    Column column = memory_;
    column.words += ends.pe != nullptr ? ends.pe[pe] & last_pe_ : pe;
    column.start += ends.address[pe];
    return column;
  }

  /// The PEs of the group from `first` on that have the leader's address, and go as far as it does.
  [[nodiscard]] HWY_INLINE Members are_like(Ends ends, int first, int leader) const {
    const Words d;
    const auto same = hn::Eq(hn::LoadU(d, ends.address + first), hn::Set(d, ends.address[leader]));
    if (ends.pe == nullptr) return members_of(same);
    const auto pes = hn::LoadU(d, reinterpret_cast<const Word*>(ends.pe + first));
    const auto in_step =
        hn::Add(lane_numbers(), hn::Set(d, (ends.pe[leader] & last_pe_) + first - leader));
    return members_of(hn::And(same, hn::Eq(hn::And(pes, hn::Set(d, last_pe_)), in_step)));
  }

  HWY_INLINE void copy_singly(int first, Members members) const {
    for (; members != 0; members &= members - 1) {
      const int pe = first + std::countr_zero(members);
      copy_one(column_of(from_, pe), column_of(to_, pe), bytes_);
    }
  }

  /// Gives the members that are left when too few of them turn out to be alike.
  [[nodiscard]] HWY_INLINE Members copy_together(int first, Members left, bool keeps_order) const {
    constexpr int kFewest = std::max(kGroup / 4, 2);
    // At the edge of the array, a few PEs go their own way.
    for (int misses = 0; left != 0 && misses < 2;) {
      const int lane = std::countr_zero(left);
      const int leader = first + lane;
      Members alike = left & are_like(from_, first, leader) & are_like(to_, first, leader);
      if (const Members others = left & ~alike; keeps_order) alike &= (others & -others) - 1;
      left &= ~alike;
      if (std::popcount(alike) < kFewest) {
        copy_singly(first, alike);
        ++misses;
        continue;
      }
      Column from = column_of(from_, leader);
      Column to = column_of(to_, leader);
      from.words -= lane;
      to.words -= lane;
      copy_column(Words(), lanes_of(alike), from, to, bytes_);
    }
    return left;
  }

  Column memory_;
  int last_pe_;
  Ends from_;
  Ends to_;
  std::uint32_t bytes_;
};

bool has_collisions(const Context& context, const int* target) {
  const Shape shape = context.machine.shape;
  Frame frame(context.machine, context.where);
  Flag* is_reached = frame.planes<Flag>();
  std::memset(is_reached, 0, shape.count);
  Flag twice = 0;
  for_each_active(
      context, [&](int pe) { twice |= std::exchange(is_reached[numbered(shape, target[pe])], 1); });
  return twice != 0;
}

void copy_apart(const Context& context, Ends from, Ends to, std::uint32_t bytes) {
  // Blocks that reach one PE must be written whole, in the order of their senders.
  const bool keeps_order = to.pe != nullptr && (bytes <= kChunk || has_collisions(context, to.pe));
  const std::uint32_t chunk = keeps_order ? bytes : kChunk;
  for (std::uint32_t done = 0; done < bytes; done += chunk) {
    PartCopy(context.machine, from, to, done, std::min(chunk, bytes - done))
        .run(context.active, keeps_order);
  }
}

struct Extent {
  std::uint64_t begin;
  std::uint64_t end;
};

/// The addresses that hold the blocks of all active PEs.
Extent extent_of(const Context& context, const std::uint32_t* address, std::uint32_t bytes) {
  const Words d;
  auto lowest = hn::Set(d, ~0U);
  auto highest = hn::Zero(d);
  for (int first = 0; first < context.machine.shape.count; first += kGroup) {
    const auto active = load_active(context.active + first);
    const auto addresses = hn::LoadU(d, address + first);
    lowest = hn::IfThenElse(active, hn::Min(lowest, addresses), lowest);
    highest = hn::Max(highest, hn::IfThenElseZero(active, addresses));
  }
  return {hn::GetLane(hn::MinOfLanes(d, lowest)),
          std::uint64_t{hn::GetLane(hn::MaxOfLanes(d, highest))} + bytes};
}

}  // namespace

void move_blocks(const Context& context, bool sends, const int* other_pe, const std::uint32_t* from,
                 const std::uint32_t* to, int bytes) {
  check_block_size(context, bytes);
  const Ends source{sends ? nullptr : other_pe, from};
  const Ends target{sends ? other_pe : nullptr, to};
  const Extent read = extent_of(context, from, bytes);
  const Extent written = extent_of(context, to, bytes);
  if ((read.end <= written.begin || written.end <= read.begin) &&
      std::max(read.end, written.end) <= context.machine.memory_bytes) {
    return copy_apart(context, source, target, bytes);
  }
  Frame frame(context.machine, context.where);
  const auto spare = static_cast<std::uint32_t>(frame.pe_memory(bytes, sizeof(Word)));
  const Ends in_transit{nullptr, frame.filled(spare)};
  copy_apart(context, source, in_transit, bytes);
  copy_apart(context, in_transit, target, bytes);
}

}  // namespace lockstep::runtime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockstep::runtime {

void fetch_block(const Context& context, const int* other_pe, const std::uint32_t* from,
                 const std::uint32_t* to, int bytes) {
  LOCKSTEP_BEST(move_blocks)(context, false, other_pe, from, to, bytes);
}

void send_block(const Context& context, const int* other_pe, const std::uint32_t* from,
                const std::uint32_t* to, int bytes) {
  LOCKSTEP_BEST(move_blocks)(context, true, other_pe, from, to, bytes);
}

}  // namespace lockstep::runtime
#endif
