#include "machines/common/runtime/crash.h"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <tuple>

#include "machines/common/runtime/core.h"
#include "machines/common/runtime/report.h"
#include "machines/common/runtime/roster.h"
#include "machines/common/runtime/source_line.h"
#include "machines/common/runtime/threads.h"

namespace lockstep::cores {
namespace {

constexpr std::array kCrashes{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

std::string (*explain_address)(const void*) = nullptr;
volatile std::sig_atomic_t crash_status = 0;

// A crash often comes of a damaged heap, so the report keeps to the stack.
// `strsignal` would allocate memory for its translation.
template <typename... Values>
void report(const char* format, Values... values) {
  const LineText line = source_line_text();
  std::array<char, 1024> cause{};
  std::snprintf(cause.data(), cause.size(), format, values...);
  std::array<char, 2 * sizeof line> text{};
  std::snprintf(text.data(), text.size(), "%s: error: %s: crashed: %s\n",
                line.front() != '\0' ? line.data() : "lockstep", name_of_this_core(), cause.data());
  flush_output();
  std::ignore = write(STDERR_FILENO, text.data(), std::strlen(text.data()));
}

void report_fault(const siginfo_t& fault) {
  const bool from_hardware = fault.si_code > 0;
  // The processor does not tell an address that lies outside its own range.
  if (fault.si_code == SI_KERNEL && fault.si_signo != SIGTRAP) {
    report("%s: an access through a wild or misaligned pointer", sigdescr_np(fault.si_signo));
  } else if (from_hardware && (fault.si_signo == SIGSEGV || fault.si_signo == SIGBUS)) {
    const std::string explained = explain_address != nullptr ? explain_address(fault.si_addr) : "";
    if (explained.empty()) {
      report("%s at address %#zx", sigdescr_np(fault.si_signo),
             reinterpret_cast<std::size_t>(fault.si_addr));
    } else {
      report("%s", explained.c_str());
    }
  } else if (fault.si_signo == SIGFPE && fault.si_code == FPE_INTDIV) {
    report("%s", "integer division by zero");
  } else {
    report("%s", sigdescr_np(fault.si_signo));
  }
}

void give_up(int /*signal*/) { _exit(crash_status); }

void on_crash(int signal, siginfo_t* fault, void* /*context*/) {
  constexpr unsigned kSecondsToReport = 20;
  constexpr unsigned kSecondsToEnd = 2;
  if (roster().failed.exchange(true)) {
    for (;;) {
      pause();
    }
  }
  crash_status = status_for_signal(signal);
  std::signal(SIGALRM, give_up);
  alarm(kSecondsToReport);
  report_fault(*fault);

  // The root needs the heap to stop the other processes, but they also end when it does.
  if (is_root()) {
    for (const int another : kCrashes) {
      std::signal(another, give_up);
    }
    alarm(kSecondsToEnd);
  }
  end_program(crash_status);
}

}  // namespace

void report_crashes() {
  struct sigaction action{};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : kCrashes) {
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler == SIG_DFL) {
      sigaction(signal, &action, nullptr);
    }
  }
}

void explain_bad_addresses(std::string (*explain)(const void*)) { explain_address = explain; }

}  // namespace lockstep::cores
