#include "runtime/core/schedule.h"

#include <algorithm>

#include "runtime/core/team.h"
#include "runtime/core/trials.h"

namespace lockstep::runtime {
namespace {

// Threads share the PEs in multiples of this.
constexpr int kBlock = 2 * kLongestStrip;

// All in nanoseconds. A shorter region is over before another thread has heard of it.
constexpr std::int64_t kWorthSharing = 1'000;
// To claim a piece costs little beside one of this length.
constexpr std::int64_t kPiece = 10'000;
// From here on, a region does little to the code around it, and so decides for itself.
constexpr std::int64_t kLong = 300'000;
// From here on, planes that move between caches do not count.
constexpr std::int64_t kVeryLong = 3'000'000;
constexpr std::int64_t kLargestBalance = 5'000'000;
constexpr std::int64_t kRepaidOneIn = 50;

constexpr int kMostPiecesEach = 16;
// To read the clock costs a good part of a short region.
constexpr int kUntimedRuns = 31;
constexpr int kFirstSamples = 4;

thread_local Trials trials;

template <class Action>
std::int64_t time_of(Action action) {
  const std::int64_t start = now();
  action();
  return now() - start;
}

/// A shared run, as the calling thread saw it.
struct Outcome {
  Share own;
  int pieces = 0;

  /// What one thread would have taken, going by the pace of this one.
  [[nodiscard]] std::int64_t time_alone(std::int64_t elapsed) const {
    return (elapsed - own.slept) * pieces / std::max(own.pieces, 1);
  }
};

/// Shares the PEs from `first` on, which take one thread about `time`.
Outcome share(const Machine& machine, Schedule::Work work, const void* body, int first,
              std::int64_t time) {
  const int count = machine.shape.count;
  const int blocks = (count - first + kBlock - 1) / kBlock;
  const auto each = std::clamp<std::int64_t>(time / kPiece / machine.threads, 1, kMostPiecesEach);
  const int pieces = std::min(blocks, machine.threads * static_cast<int>(each));
  // The captures are copies, which saves another core the misses of following references.
  const auto run_piece = [=, &machine](std::int64_t piece) {
    const auto bound = [&](std::int64_t at) {
      return std::min(count, first + static_cast<int>(blocks * at / pieces) * kBlock);
    };
    work(body, machine, bound(piece), bound(piece + 1));
  };
  return {share_out(pieces_of(run_piece, pieces), machine.threads), pieces};
}

Outcome share(const Machine& machine, const Schedule::Job& job) {
  Outcome outcome;
  for (int phase = 0; phase < job.phases; ++phase) {
    const auto run_piece = [=](int piece) { job.run_piece(job.owner, phase, piece); };
    const Share own = share_out(pieces_of(run_piece, job.pieces), machine.threads);
    outcome.own.pieces += own.pieces;
    outcome.own.slept += own.slept;
    outcome.pieces += job.pieces;
  }
  return outcome;
}

}  // namespace

template <class Alone, class Shared>
void Schedule::run_long(Alone alone, Shared shared) {
  // A shared run hides what moving planes between caches costs, so a few runs are made alone.
  const bool is_checked = alone_ <= kVeryLong;
  if (balance_ < 0 || (is_checked && untimed_-- <= 0)) {
    last_long_ = alone_ = time_of(alone);
    untimed_ = kUntimedRuns;
    if (balance_ < 0) balance_ += alone_ / kRepaidOneIn;
    return;
  }
  Outcome outcome;
  const std::int64_t elapsed = time_of([&] { outcome = shared(); });
  alone_ = outcome.time_alone(elapsed);
  const std::int64_t believed = is_checked ? std::min(alone_, last_long_) : alone_;
  balance_ = std::min(kLargestBalance, balance_ + believed - elapsed);
}

void Schedule::note_short_run(std::int64_t time) {
  // A run that is far longer than the others was probably interrupted.
  constexpr int kMostSamples = 16;
  constexpr int kLargestLeap = 4;
  if (samples_ > 0) time = std::min(time, kLargestLeap * work_ + kWorthSharing);
  samples_ = std::min(samples_ + 1, kMostSamples);
  work_ += (time - work_) / samples_;
}

template <class Alone, class Shared>
void Schedule::run_short(Alone alone, Shared shared) {
  const bool is_worth_sharing = work_ >= kWorthSharing;
  const bool is_shared = is_worth_sharing && trials.is_sharing();
  Outcome outcome;
  const auto run = [&] {
    if (is_shared) {
      outcome = shared();
    } else {
      alone();
    }
  };
  if (untimed_-- > 0 && !(is_worth_sharing && trials.is_timing())) {
    run();
  } else {
    const std::int64_t elapsed = time_of(run);
    alone_ = is_shared ? outcome.time_alone(elapsed) : elapsed;
    // While any are shared, a region seems longer than it would be.
    if (alone_ <= kLong && (!trials.is_sharing() || samples_ == 0)) note_short_run(alone_);
    untimed_ = samples_ < kFirstSamples || alone_ > kLong ? 0 : kUntimedRuns;
  }
  if (is_worth_sharing && trials.count(work_, outcome.own.slept)) trials.review(now());
}

template <class Alone, class Shared>
void Schedule::run_the_quicker(Alone alone, Shared shared) {
  alone_ > kLong ? run_long(alone, shared) : run_short(alone, shared);
}

void Schedule::run_with_threads(const Machine& machine, Work work, const void* body) {
  const int count = machine.shape.count;
  if (alone_ >= 0) {
    return run_the_quicker(
        [&] { work(body, machine, 0, count); },
        [&] { return share(machine, work, body, 0, alone_ > kLong ? alone_ : work_); });
  }
  // The first run may be the only one, so a sample of it decides about the rest.
  alone_ = time_of([&] { work(body, machine, 0, kBlock); }) * (count / kBlock);
  if (alone_ > kVeryLong) {
    share(machine, work, body, kBlock, alone_);
  } else {
    alone_ = time_of([&] { work(body, machine, kBlock, count); });
  }
}

void Schedule::run(const Machine& machine, const Job& job) {
  const auto alone = [&] {
    for (int phase = 0; phase < job.phases; ++phase) {
      for (int piece = 0; piece < job.pieces; ++piece) job.run_piece(job.owner, phase, piece);
    }
  };
  if (machine.threads == 1) return alone();
  run_the_quicker(alone, [&] { return share(machine, job); });
}

}  // namespace lockstep::runtime
