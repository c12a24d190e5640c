#include "runtime/clearspeed/image.h"

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "runtime/clearspeed/semaphores.h"
#include "runtime/clearspeed/server.h"
#include "runtime/csapi/protocol.h"

namespace lockstep::runtime::clearspeed {
namespace {

[[gnu::used, gnu::retain]] constexpr char kMark[] = CSX_MARK CSX_VERSION;

/// The process outlives main, because hosts fetch results after the end.
void linger(int status, void* argument) {
  auto* shared = static_cast<CsxShared*>(argument);
  std::fflush(nullptr);
  shared->return_value = status;
  csx_enter_phase(shared, kCsxEnded);
  for (;;) pause();
}

void start(Server server) {
  // The blocks that the host asks for then come from the program's own heap, at low addresses.
  mallopt(M_ARENA_MAX, 1);
  // The thread inherits the mask, which leaves all signals to the program.
  sigset_t all;
  sigset_t own;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &own);
  std::thread(std::move(server)).detach();
  pthread_sigmask(SIG_SETMASK, &own, nullptr);
}

}  // namespace

void await_host(const Machine& machine, const Symbol* first, const Symbol* end) {
  const char* link = std::getenv(CSX_HOST_VARIABLE);
  if (link == nullptr) return;
  int socket = -1;
  int memory = -1;
  int processor = 0;
  std::sscanf(link, "%d,%d,%d", &socket, &memory, &processor);
  void* mapping = mmap(nullptr, sizeof(CsxShared), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
  if (mapping == MAP_FAILED) stop(nullptr, "%s is set, but not by a host", CSX_HOST_VARIABLE);
  close(memory);
  // Programs that this one starts are not the host's.
  unsetenv(CSX_HOST_VARIABLE);
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  // The host may end this process at any time.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);

  auto* shared = static_cast<CsxShared*>(mapping);
  share_semaphores(*shared);
  on_exit(linger, shared);
  start(Server(socket, processor, machine.shape.count, {first, end}));
  csx_enter_phase(shared, kCsxLoaded);
  for (;;) {
    const std::uint32_t seen = CSX_LOAD(shared->changes);
    if (CSX_LOAD(shared->phase) == kCsxRunning) return;
    csx_await(shared, seen, kCsxIdleMilliseconds);
  }
}

}  // namespace lockstep::runtime::clearspeed
