// libspe2: creating SPEs, loading programs and running them.
#include <endian.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>
#include <system_error>

#include "machines/cell/runtime/image_file.h"
#include "machines/cell/runtime/model/address_space.h"
#include "machines/cell/runtime/model/problem_state.h"
#include "machines/cell/runtime/ppu/api.h"
#include "machines/cell/runtime/ppu/threads.h"
#include "machines/common/runtime/report.h"

struct spe_gang_context {};

namespace lockstep::cell {
namespace {

using Callback = int(void* local_store, unsigned argument);

constexpr unsigned kCallbackNumbers = 256;
std::array<std::atomic<void*>, kCallbackNumbers> callbacks;

/// What `*entry` holds after a stop. Any value but SPE_DEFAULT_ENTRY resumes.
constexpr unsigned kResumeEntry = 4;

struct OpenedImage : spe_program_handle_t {
  std::string bytes;
};

int free_number() {
  int number = 0;
  while (std::ranges::any_of(all_spes(), [&](const auto& spe) { return spe->number == number; })) {
    ++number;
  }
  return number;
}

/// Fills `info`, and returns what spe_context_run does.
int describe_stop(const Spe& spe, const Stop& stop, int callback_error, spe_stop_info_t& info) {
  const auto describe = [&](unsigned reason, unsigned result) {
    info = {reason, {static_cast<int>(result)}, static_cast<int>(spe.last_status())};
  };
  if (callback_error != 0) {
    describe(SPE_CALLBACK_ERROR, callback_error);
    return Failure(EFAULT);
  }
  if (stop.is(Stop::kExit)) {
    describe(SPE_EXIT, stop.code - Stop::kExit);
    return 0;
  }
  switch (stop.kind) {
    case Stop::Kind::kSignal:
      describe(SPE_STOP_AND_SIGNAL, stop.code);
      return static_cast<int>(stop.code);
    case Stop::Kind::kError:
      describe(SPE_RUNTIME_ERROR, stop.code);
      return Failure(EFAULT);
    case Stop::Kind::kDmaFault:
      describe(SPE_RUNTIME_EXCEPTION, stop.code);
      return Failure(EIO);
    default:
      describe(SPE_RUNTIME_FATAL, EINTR);
      return Failure(EFAULT);
  }
}

}  // namespace

std::shared_ptr<Spe> find_spe(const void* handle) {
  const auto found = std::ranges::find(all_spes(), handle,
                                       [](const auto& spe) -> const void* { return spe.get(); });
  return found == all_spes().end() ? nullptr : *found;
}

Arguments arguments_for(Spe& spe, bool user_registers, void* argp, void* envp) {
  Arguments arguments{};
  if (user_registers) {
    std::memcpy(arguments.registers.data(), argp, sizeof arguments.registers);
    return arguments;
  }
  // Each is a doubleword. A program that declares it as a word means its low half.
  const std::array<std::uint64_t, 3> values{address_of(&spe), address_of(argp), address_of(envp)};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint64_t value = htobe64(values.at(i));
    std::memcpy(arguments.registers.at(i).data(), &value, sizeof value);
  }
  arguments.offset_of_words = sizeof(std::uint32_t);
  return arguments;
}

Stop run_with_callbacks(Spe& spe, std::optional<Arguments> arguments, int& callback_error) {
  for (;; arguments.reset()) {
    const Stop stop = spe.run(arguments);
    if (!stop.is(Stop::kCallback)) return stop;
    auto* callback = reinterpret_cast<Callback*>(callbacks.at(stop.code - Stop::kCallback).load());
    model_mutex().unlock();
    callback_error = callback != nullptr ? callback(spe.store.base(), stop.next) : ENOSYS;
    model_mutex().lock();
    if (callback_error != 0) return stop;
  }
}

extern "C" {

spe_context_ptr_t spe_context_create(unsigned flags, spe_gang_context_ptr_t /*gang*/) {
  constexpr unsigned kKnown = SPE_CFG_SIGNOTIFY1_OR | SPE_CFG_SIGNOTIFY2_OR | SPE_MAP_PS |
                              SPE_EVENTS_ENABLE | SPE_AFFINITY_MEMORY | SPE_NOSCHED;
  if ((flags & (SPE_ISOLATE | SPE_ISOLATE_EMULATE)) != 0) return Failure(ENODEV);
  if ((flags & ~kKnown) != 0) return Failure(EINVAL);
  const std::scoped_lock lock(model_mutex());
  try {
    return handle_of(*all_spes().emplace_back(std::make_shared<Spe>(free_number(), flags)));
  } catch (const std::system_error&) {
    return Failure(ENOMEM);
  }
}

spe_context_ptr_t spe_context_create_affinity(unsigned flags, spe_context_ptr_t neighbor,
                                              spe_gang_context_ptr_t gang) {
  if (gang == nullptr || (neighbor != nullptr && spe_ls_size_get(neighbor) < 0)) {
    return Failure(ESRCH);
  }
  return spe_context_create(flags, gang);
}

int spe_context_destroy(spe_context_ptr_t handle) {
  // A program that is still running keeps its SPE until it stops.
  return with_spe(handle, [](Spe& spe) {
    std::erase_if(all_spes(), [&](const auto& each) { return each.get() == &spe; });
    ppu_clock().learn(spe.clock);
    return 0;
  });
}

spe_gang_context_ptr_t spe_gang_context_create(unsigned /*flags*/) { return new spe_gang_context; }

int spe_gang_context_destroy(spe_gang_context_ptr_t gang) {
  if (gang == nullptr) return Failure(ESRCH);
  delete gang;
  return 0;
}

int spe_cpu_info_get(int what, int node) {
  constexpr int kSpesOfAChip = 8;
  const std::scoped_lock lock(model_mutex());
  const int spes = setting("LOCKSTEP_SPES", kSpesOfAChip);
  const int nodes = (spes + kSpesOfAChip - 1) / kSpesOfAChip;
  if (what == SPE_COUNT_PHYSICAL_CPU_NODES && node == -1) return nodes;
  if ((what != SPE_COUNT_PHYSICAL_SPES && what != SPE_COUNT_USABLE_SPES) || node < -1 ||
      node >= nodes) {
    return Failure(EINVAL);
  }
  return node == -1 ? spes : std::min(kSpesOfAChip, spes - (node * kSpesOfAChip));
}

spe_program_handle_t* spe_image_open(const char* path) {
  if (path == nullptr) return Failure(EFAULT);
  const std::ifstream file(path, std::ios::binary);
  if (!file) return nullptr;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  if (const auto fault = fault_in_image(bytes.view())) {
    cores::print_line(cores::text("lockstep: error: '%s' %s", path, fault->c_str()));
    return Failure(ENOEXEC);
  }
  auto* image = new OpenedImage{{sizeof(spe_program_handle_t), nullptr, nullptr}, bytes.str()};
  image->elf_image = image->bytes.data();
  // No embedded program has this mark, so only opened ones can be closed.
  image->toe_shadow = image;
  return image;
}

int spe_image_close(spe_program_handle_t* program) {
  if (program == nullptr || program->toe_shadow != program) return Failure(EINVAL);
  delete static_cast<OpenedImage*>(program);
  return 0;
}

int spe_program_load(spe_context_ptr_t handle, spe_program_handle_t* program) {
  return with_spe(handle, [&](Spe& spe) -> int {
    if (program == nullptr || spe.running()) return Failure(EINVAL);
    try {
      spe.load(image_at(program->elf_image));
      return 0;
    } catch (const std::runtime_error& error) {
      cores::report_error(std::string("cannot load the SPU program: ") + error.what());
      return Failure(EINVAL);
    }
  });
}

int spe_context_run(spe_context_ptr_t handle, unsigned* entry, unsigned flags, void* argp,
                    void* envp, spe_stop_info_t* stop_info) {
  const NoCancellation no_cancellation;
  bool bus_error = false;
  const int result = with_spe(handle, [&](Spe& spe) -> int {
    const bool user_registers = (flags & SPE_RUN_USER_REGS) != 0;
    if (entry == nullptr || !spe.loaded() || spe.running() || (user_registers && argp == nullptr)) {
      return Failure(EINVAL);
    }
    std::optional<Arguments> arguments;
    if (*entry == SPE_DEFAULT_ENTRY || !spe.resumable()) {
      arguments = arguments_for(spe, user_registers, argp, envp);
    }
    spe.turn.request();
    thread_runs_spe();
    spe.clock.learn(ppu_clock());
    int callback_error = 0;
    const Stop stop = (flags & SPE_NO_CALLBACKS) != 0
                          ? spe.run(arguments)
                          : run_with_callbacks(spe, arguments, callback_error);
    *entry = kResumeEntry;
    spe_stop_info_t info;
    const int status = describe_stop(spe, stop, callback_error, info);
    if (stop_info != nullptr) *stop_info = info;
    const bool has_events = (spe.flags & SPE_EVENTS_ENABLE) != 0;
    if (has_events) spe.unread_stops.push_back(info);
    bus_error = stop.kind == Stop::Kind::kDmaFault && !has_events;
    announce();
    return status;
  });
  if (bus_error) raise_bus_error();
  no_cancellation.end();
  return result;
}

int spe_callback_handler_register(void* handler, unsigned number, unsigned mode) {
  if (handler == nullptr || number >= kCallbackNumbers ||
      (mode != SPE_CALLBACK_NEW && mode != SPE_CALLBACK_UPDATE)) {
    return Failure(EINVAL);
  }
  const bool taken = callbacks.at(number) != nullptr;
  if (taken != (mode == SPE_CALLBACK_UPDATE)) return Failure(taken ? EACCES : ESRCH);
  callbacks.at(number) = handler;
  return 0;
}

int spe_callback_handler_deregister(unsigned number) {
  if (number >= kCallbackNumbers) return Failure(EINVAL);
  if (callbacks.at(number).exchange(nullptr) == nullptr) return Failure(ESRCH);
  return 0;
}

void* spe_callback_handler_query(unsigned number) {
  if (number >= kCallbackNumbers) return Failure(EINVAL);
  return callbacks.at(number) != nullptr ? callbacks.at(number).load() : Failure(ESRCH);
}

void* spe_ls_area_get(spe_context_ptr_t handle) {
  return with_spe(handle, [](Spe& spe) -> void* { return spe.store.base(); });
}

int spe_ls_size_get(spe_context_ptr_t handle) {
  return with_spe(handle, [](Spe& /*spe*/) -> int { return LocalStore::kSize; });
}

void* spe_ps_area_get(spe_context_ptr_t handle, ps_area area) {
  return with_spe(handle, [&](Spe& spe) -> void* {
    if ((spe.flags & SPE_MAP_PS) == 0) return Failure(EACCES);
    if (void* registers = register_area(spe, area)) return registers;
    return Failure(EINVAL);
  });
}

}  // extern "C"

}  // namespace lockstep::cell
