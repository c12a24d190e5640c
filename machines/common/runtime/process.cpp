#include "machines/common/runtime/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <mutex>
#include <set>

#include "machines/common/runtime/core.h"
#include "machines/common/runtime/crash.h"
#include "machines/common/runtime/report.h"
#include "machines/common/runtime/roster.h"
#include "machines/common/runtime/shared_memory.h"
#include "machines/common/runtime/threads.h"

namespace lockstep::cores {

struct Process::State {
  pid_t starter = getpid();
  pid_t pid = 0;
  bool stopped = false;
  bool gone = false;
};

namespace {

using State = std::shared_ptr<Process::State>;

struct Children {
  std::mutex mutex;  ///< Guards every `State` too.
  std::condition_variable changed;
  std::set<State> running;
};

Children& children() {
  static auto& all = *new Children;  // Outlives exit handlers.
  return all;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& each) { return each.data(); });
  return pointers;
}

pid_t start(Launch& launch, int seat) {
  const std::vector<const SharedMemory*> areas = SharedMemory::all();
  launch.environment.push_back(text("%s=%d", kSeatVariable, seat));
  for (const SharedMemory* area : areas) {
    launch.environment.push_back(area->environment_entry());
  }
  // Libraries disagree on which entry of a name counts, so none may come twice.
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto has_name = [&](const std::string& given) { return given.starts_with(name); };
    if (std::ranges::none_of(launch.environment, has_name)) {
      launch.environment.emplace_back(*entry);
    }
  }
  const std::vector<char*> arguments = pointers_to(launch.arguments);
  const std::vector<char*> environment = pointers_to(launch.environment);
  std::atomic<int>& start_error = roster().seats.at(seat).start_error;
  const pid_t starter = getpid();

  const pid_t pid = fork();
  if (pid < 0) {
    fail(text("cannot start %s: %s", launch.name.c_str(), std::strerror(errno)));
  }
  if (pid > 0) {
    return pid;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() == starter) {
    for (const SharedMemory* area : areas) {
      fcntl(area->descriptor(), F_SETFD, 0);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execve(launch.executable.c_str(), arguments.data(), environment.data());
    start_error = errno;
  }
  _exit(EXIT_FAILURE);
}

void announce_end(const Launch& launch, const Seat& seat, const siginfo_t& end) {
  if (seat.start_error != 0) {
    fail(text("cannot start %s: %s", launch.name.c_str(), std::strerror(seat.start_error)));
  }
  if (end.si_code == CLD_KILLED || end.si_code == CLD_DUMPED) {
    if (end.si_status != SIGPIPE && end.si_status != SIGINT) {
      print_line(text("lockstep: error: %s was ended by a signal: %s", launch.name.c_str(),
                      strsignal(end.si_status)));
    }
    end_program(status_for_signal(end.si_status));
  }
  if (launch.on_exit) {
    launch.on_exit(end.si_status);
  }
}

// The kernel kills a child when the *thread* that forked it ends, so each has a thread to itself.
void keep(Launch& launch, const State& state, int seat_index) {
  Children& all = children();
  const pid_t pid = start(launch, seat_index);
  std::unique_lock lock(all.mutex);
  state->pid = pid;
  all.running.insert(state);
  all.changed.notify_all();
  lock.unlock();

  // Left unreaped, the pid cannot pass to a stranger while `signal` may still use it.
  siginfo_t end{};
  waitid(P_PID, pid, &end, WEXITED | WNOWAIT);
  lock.lock();
  waitpid(pid, nullptr, 0);
  state->gone = true;
  const bool stopped = state->stopped;
  all.running.erase(state);
  all.changed.notify_all();
  lock.unlock();

  Seat& seat = roster().seats.at(seat_index);
  if (!stopped) {
    announce_end(launch, seat, end);
  }
  ++seat.activity;
  seat.taken = false;
}

void stop_each(const std::set<State>& states, std::unique_lock<std::mutex>& lock) {
  for (const State& state : states) {
    if (!state->gone) {
      state->stopped = true;
      kill(state->pid, SIGKILL);
    }
  }
  children().changed.wait(lock, [&] { return std::ranges::all_of(states, &Process::State::gone); });
}

}  // namespace

Process::Process(Launch launch) : state_(std::make_shared<State>()) {
  const int seat = take_seat(launch.name);
  start_service_thread(
      [launch = std::move(launch), state = state_, seat]() mutable { keep(launch, state, seat); });
  std::unique_lock lock(children().mutex);
  children().changed.wait(lock, [&] { return state_->pid != 0; });
}

bool Process::running() const {
  const std::scoped_lock lock(children().mutex);
  return !state_->gone;
}

void Process::signal(int number) const {
  const std::scoped_lock lock(children().mutex);
  if (!state_->gone) {
    kill(state_->pid, number);
  }
}

void Process::stop() const {
  std::unique_lock lock(children().mutex);
  stop_each({state_}, lock);
}

void stop_all_processes() {
  std::unique_lock lock(children().mutex);
  std::set<State> own = children().running;
  // A copy of this process that the user's `fork` made has started nothing.
  std::erase_if(own, [](const State& state) { return state->starter != getpid(); });
  stop_each(own, lock);
}

}  // namespace lockstep::cores
