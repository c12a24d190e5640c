#include "machines/epiphany/runtime/core/polling.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "machines/epiphany/runtime/core/scheduler.h"
#include "machines/epiphany/runtime/core/self.h"

namespace lockstep::epiphany {
namespace {

// A loop may be polling if its passes all take the same number of cycles. The gap is the number of
// such passes between two dozes. It doubles whenever a doze was of no use, so loops that compute
// soon pay next to nothing.
constexpr unsigned kSteadyPasses = 4;
constexpr unsigned kShortestGap = 16;
constexpr unsigned kLongestSleepingGap = 256;
constexpr unsigned kLongestGap = 4096;
constexpr std::chrono::microseconds kShortestDoze{1000};
constexpr std::chrono::microseconds kLongestDoze{64000};

struct Loop {
  std::uint64_t period = 0;
  std::uint64_t passes = 0;
  std::uint64_t next_doze = kShortestGap;
  std::uint32_t rings = 0;  ///< Of the bell, before the latest test.
  bool has_dozed = false;
  bool just_woken = false;
};

Loop loop;
std::uint64_t last_pass_time = 0;
unsigned gap = kShortestGap;
std::chrono::microseconds doze_limit = kShortestDoze;
CoreSet earlier_readers = 0;

void wake_if_polling(CoreSet set) {
  if (set == 0) return;
  for_each_core(set & ~only(me()), [](unsigned number) {
    Core& core = core_at(number);
    const State state = core.state;
    if (state == State::kRunning || state == State::kSpinning) core.bell.ring();
  });
}

void doze() {
  if (gap <= kLongestSleepingGap) {
    self().bell.sleep(loop.rings, doze_limit);
  } else {
    sched_yield();
  }
  loop.has_dozed = true;
  loop.just_woken = self().bell.rings() != loop.rings;
  gap = std::min(gap * 2, kLongestGap);
  loop.next_doze = loop.passes + gap;
}

/// A loop that is left at its first test after a wake-up was polling.
void learn_from_ended_loop() {
  if (!loop.just_woken) {
    if (loop.has_dozed) doze_limit = kShortestDoze;
    return;
  }
  // This one outlasted its sleeps and went on to yield. On a busy computer each yield gives away a
  // whole time slice, which makes the waits of all other cores as long. Longer sleeps end that.
  if (gap > kLongestSleepingGap) doze_limit = std::min(doze_limit * 2, kLongestDoze);
  gap = kShortestGap;
}

}  // namespace

void wake_readers() {
  wake_if_polling(std::exchange(earlier_readers, 0) | std::exchange(fresh_readers, 0));
}

void wake_readers_of_finished_stores() {
  wake_if_polling(earlier_readers & ~fresh_readers);
  earlier_readers = std::exchange(fresh_readers, 0);
}

void doze_if_polling() {
  const std::uint64_t period = now() - std::exchange(last_pass_time, now());
  if (period != loop.period) {
    learn_from_ended_loop();
    loop = {.period = period, .next_doze = gap};
    return;
  }
  loop.just_woken = false;
  ++loop.passes;
  if (loop.passes == kSteadyPasses) {
    wake_readers();
  } else if (loop.passes + 1 == loop.next_doze) {
    loop.rings = self().bell.rings();
  } else if (loop.passes == loop.next_doze) {
    doze();
  }
}

void forget_polling() { loop = {}; }

}  // namespace lockstep::epiphany
