#include "machines/cell/runtime/check/dma_checker.h"

#include <sys/mman.h>

#include <algorithm>
#include <utility>

#include "machines/cell/runtime/model/address_space.h"
#include "machines/common/runtime/report.h"

namespace lockstep::cell {
namespace {

constexpr int kAllowance = 1024;

/// The queue holds 16 commands, so one that is this far back has long been done.
constexpr std::size_t kMostFlights = 64;

bool has_tag(std::uint32_t tags, unsigned tag) { return (tags >> tag & 1) != 0; }

bool any_overlap(const std::vector<cores::Bytes>& some, const std::vector<cores::Bytes>& others) {
  return std::ranges::any_of(some, [&](cores::Bytes one) {
    return std::ranges::any_of(others,
                               [&](cores::Bytes other) { return cores::overlap(one, other); });
  });
}

}  // namespace

cores::Transfer DmaChecker::transfer_of(const DmaCommand& command, Range local) const {
  cores::Transfer transfer{command.describe(), next_id_, {}, {}};
  cores::Bytes& buffer = command.is_get() ? transfer.target : transfer.source;
  buffer = {window_ + local.begin, local.size()};
  return transfer;
}

bool DmaChecker::comes_before(const Flight& earlier, const DmaCommand& later) {
  return has_tag(earlier.precedes, later.tag) ||
         (earlier.command.tag == later.tag && later.is_fenced());
}

void DmaChecker::check(const DmaCommand& command, Range local,
                       const std::vector<cores::Bytes>& remote) const {
  const cores::Bytes bytes{window_ + local.begin, local.size()};
  for (const Flight& earlier : flights_) {
    const bool local_race = cores::overlap(bytes, earlier.transfer.target) ||
                            (command.is_get() && cores::overlap(bytes, earlier.transfer.source));
    const bool only_read = command.is_get() && earlier.command.is_get();
    if (!comes_before(earlier, command) &&
        (local_race || (!only_read && any_overlap(remote, earlier.remote)))) {
      cores::fail(command.describe() + " races for the same bytes with " +
                  earlier.transfer.describe() +
                  "; a tag alone orders nothing: wait, or use a fence" + hint_about_mask());
    }
  }
}

void DmaChecker::check_signal(const DmaCommand& command, cores::Bytes receiver) const {
  for (const Flight& earlier : flights_) {
    if (earlier.command.operation() == MFC_PUT_CMD && !comes_before(earlier, command) &&
        (earlier.command.tag == command.tag || any_overlap({receiver}, earlier.remote))) {
      cores::fail(command.describe() + " races with " + earlier.transfer.describe() +
                  ", and may arrive before the data: wait, or use a fence with the same tag");
    }
  }
}

void DmaChecker::start(const DmaCommand& command, Range local, std::vector<cores::Bytes> remote) {
  const cores::Transfer transfer = transfer_of(command, local);
  transfers_.start(transfer);
  int& allowance = allowances_.try_emplace(transfer.started, kAllowance).first->second;
  flights_.push_back({next_id_, command, local, std::move(remote), 0, transfer, &allowance, {}});
  next_id_ = (next_id_ + 1) % INT32_MAX;
  used_tags_ |= 1U << command.tag;
  for (Flight& flight : flights_) {
    if (command.is_barrier() && flight.command.tag == command.tag) {
      flight.precedes |= 1U << command.tag;
    }
  }
  if (flights_.size() > kMostFlights) {
    finish([oldest = flights_.front().id](const Flight& flight) { return flight.id == oldest; });
  }
}

void DmaChecker::barrier() {
  for (Flight& flight : flights_) flight.precedes = UINT32_MAX;
}

template <typename Covered>
void DmaChecker::finish(const Covered& covered) {
  for (const Flight& flight : flights_) {
    if (!covered(flight)) continue;
    const auto mistake = transfers_.finish([&](const auto& each) { return each.tag == flight.id; });
    if (mistake) cores::fail(*mistake + hint_about_mask());
  }
  std::erase_if(flights_, covered);
}

void DmaChecker::waited_for(std::uint32_t tags) {
  if ((tags & used_tags_) == 0) {
    for (Flight& flight : flights_) flight.missed_by = tags;
  }
  // What a finished command was ordered after has finished too, whatever its tag.
  int last = -1;
  for (const Flight& flight : flights_) {
    if (has_tag(tags, flight.command.tag)) last = flight.id;
  }
  finish([&](const Flight& flight) {
    return has_tag(tags, flight.command.tag) || (flight.precedes == UINT32_MAX && flight.id < last);
  });
}

std::string DmaChecker::hint_about_mask() const {
  for (const Flight& flight : flights_) {
    if (!flight.missed_by) continue;
    return cores::text("; a wait had the mask %#x, which omits tag %u: its bit is 1 << %u",
                       *flight.missed_by, flight.command.tag, flight.command.tag);
  }
  return "";
}

void DmaChecker::program_ended() {
  for (const Flight& flight : flights_) {
    if (flight.missed_by) {
      cores::fail(flight.transfer.describe() + " is never waited for" + hint_about_mask());
    }
  }
  // The frames of a stack that has been left are gone, and with them what was in them.
  std::ignore = transfers_.finish([](const cores::Transfer& /*any*/) { return true; });
  flights_.clear();
  used_tags_ = 0;
}

void DmaChecker::forbid_pages() {
  if (!kCanTrap || flights_.empty()) return;
  const std::uint32_t page = page_size();
  // A page that has buffers of both kinds must end up unreadable.
  for (const bool gets : {false, true}) {
    Range run;
    for (const Flight& flight : flights_) {
      const auto [begin, end] = flight.local;
      const Range pages = *flight.allowance > 0 ? Range{begin & -page, round_up(end, page)}
                                                : Range{round_up(begin, page), end & -page};
      if (flight.command.is_get() != gets || pages.begin >= pages.end) continue;
      if (pages.begin > run.end || pages.end < run.begin || run.size() == 0) {
        forbid(std::exchange(run, pages), gets);
      }
      run = {std::min(run.begin, pages.begin), std::max(run.end, pages.end)};
    }
    forbid(run, gets);
  }
}

void DmaChecker::forbid(Range pages, bool reading_too) {
  if (pages.size() == 0) return;
  mprotect(own_view_ + pages.begin, pages.size(), reading_too ? PROT_NONE : PROT_READ);
  forbidding_ = true;
}

void DmaChecker::allow_pages() {
  if (!forbidding_) return;
  mprotect(own_view_, LocalStore::kWindow, PROT_READ | PROT_WRITE);
  forbidding_ = false;
}

bool DmaChecker::open(const std::byte* address, bool writing) {
  // The model runs on the program's stack, so this may interrupt the functions above.
  mprotect(own_view_, LocalStore::kWindow, PROT_READ | PROT_WRITE);
  const std::uint64_t offset = address_of(address) - address_of(own_view_);
  if (offset >= LocalStore::kWindow) return false;
  if (const auto mistake = transfers_.early_use({window_ + offset, 1}, writing)) {
    cores::fail(*mistake + hint_about_mask());
  }
  for (const Flight& flight : flights_) *flight.allowance -= *flight.allowance > 0 ? 1 : 0;
  return true;
}

}  // namespace lockstep::cell
