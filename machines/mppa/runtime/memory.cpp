#include "machines/mppa/runtime/memory.h"

#include <link.h>
#include <malloc.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <mutex>
#include <new>
#include <span>

#include "machines/common/runtime/report.h"
#include "machines/mppa/runtime/chip.h"

namespace lockstep::mppa {
namespace {

constexpr std::size_t kClusterBytes = std::size_t{2} << 20;

std::atomic<bool> counting{false};
std::size_t static_bytes = 0;
std::size_t heap_at_start = 0;

std::size_t heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

int count_executable(dl_phdr_info* object, std::size_t /*size*/, void* /*data*/) {
  for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    static_bytes += segment.p_type == PT_LOAD ? segment.p_memsz : 0;
  }
  return 1;  // The first object is the executable.
}

void check_memory() {
  if (!counting) {
    return;
  }
  const std::size_t heap = std::max(heap_bytes(), heap_at_start) - heap_at_start;
  if (static_bytes + heap > kClusterBytes && counting.exchange(false)) {
    cores::warn(cores::text(
        "%zu KB of code and static data and %zu KB of heap exceed the 2 MB of a cluster's memory "
        "(an estimate: the code is the PC's)",
        static_bytes >> 10, heap >> 10));
  }
}

/// Where the program's large heap blocks start and end. One is forgotten when its place is reused.
class LargeBlocks {
 public:
  static constexpr std::size_t kSmallest = 4096;

  void add(std::uintptr_t start, std::uintptr_t end) {
    const std::scoped_lock lock(mutex_);
    auto old = starts_by_end_.upper_bound(start);
    while (old != starts_by_end_.end() && old->second < end) {
      old = starts_by_end_.erase(old);
    }
    starts_by_end_.emplace(end, start);
  }

  std::size_t room_after(std::uintptr_t address) {
    const std::scoped_lock lock(mutex_);
    const auto block = starts_by_end_.upper_bound(address);
    const bool inside = block != starts_by_end_.end() && block->second <= address;
    return inside ? block->first - address : SIZE_MAX;
  }

 private:
  std::mutex mutex_;
  std::map<std::uintptr_t, std::uintptr_t> starts_by_end_;
};

LargeBlocks& large_blocks() {
  static auto& all = *new LargeBlocks;  // Threads run on during an exit.
  return all;
}

void* noted(void* block, std::size_t size) {
  if (block != nullptr && size >= LargeBlocks::kSmallest) {
    const auto start = reinterpret_cast<std::uintptr_t>(block);
    large_blocks().add(start, start + size);
  }
  check_memory();
  return block;
}

}  // namespace

void start_counting_memory() {
  if (cores::checking() && own_node() < kClusters) {
    dl_iterate_phdr(count_executable, nullptr);
    heap_at_start = heap_bytes();
    counting = true;
    check_memory();
  }
}

std::size_t room_in_heap_block(const void* address) {
  return large_blocks().room_after(reinterpret_cast<std::uintptr_t>(address));
}

// k1-gcc has the linker send the program's calls here.
extern "C" {
void* __wrap_malloc(std::size_t size) { return noted(std::malloc(size), size); }
void* __wrap_calloc(std::size_t count, std::size_t size) {
  return noted(std::calloc(count, size), count * size);
}
void* __wrap_realloc(void* block, std::size_t size) {
  return noted(std::realloc(block, size), size);
}
int __wrap_posix_memalign(void** block, std::size_t alignment, std::size_t size) {
  const int error = posix_memalign(block, alignment, size);
  noted(error == 0 ? *block : nullptr, size);
  return error;
}
void* __wrap__Znwj(std::size_t size) { return noted(::operator new(size), size); }
void* __wrap__Znaj(std::size_t size) { return noted(::operator new[](size), size); }
}

}  // namespace lockstep::mppa
