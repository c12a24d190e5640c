#include "machines/cell/runtime/model/problem_state.h"

#include <endian.h>
#include <sys/mman.h>

#include <cstring>

#include "machines/cell/runtime/model/address_space.h"
#include "machines/cell/runtime/model/spe.h"
#include "machines/common/runtime/report.h"

namespace lockstep::cell {
namespace {

/// No host has larger pages.
constexpr std::size_t kAreaBytes = 64 * 1024;

constexpr std::size_t kControl = SPE_CONTROL_AREA * kAreaBytes;
constexpr std::size_t kOutbound = kControl + offsetof(spe_spu_control_area_t, SPU_Out_Mbox);
constexpr std::size_t kInbound = kControl + offsetof(spe_spu_control_area_t, SPU_In_Mbox);
constexpr std::size_t kCounts = kControl + offsetof(spe_spu_control_area_t, SPU_Mbox_Stat);
constexpr std::size_t kStatus = kControl + offsetof(spe_spu_control_area_t, SPU_Status);
constexpr std::size_t kSignalWord = offsetof(spe_sig_notify_1_area_t, SPU_Sig_Notify_1);
constexpr std::size_t kSignal1 = (SPE_SIG_NOTIFY_1_AREA * kAreaBytes) + kSignalWord;
constexpr std::size_t kSignal2 = (SPE_SIG_NOTIFY_2_AREA * kAreaBytes) + kSignalWord;

std::byte* registers_of(const Spe& spe) { return spe.store.base() + LocalStore::kWindow; }

std::uint32_t read_register(Spe& spe, std::size_t offset, Clock& reader) {
  switch (offset) {
    case kOutbound:
      return spe.outbound.pop(reader);
    case kCounts:
      note_empty_poll("mailbox status", spe.number);
      return spe.outbound.count() | spe.inbound.room() << 8 | spe.interrupt.count() << 16;
    case kStatus:
      return spe.running() ? 1 : spe.last_status();
    default:
      return 0;
  }
}

void write_register(Spe& spe, std::size_t offset, std::uint32_t word, const Clock& writer) {
  if (offset == kInbound) spe.inbound.push(word, writer);
  if (offset == kSignal1) spe.signals[0].push(word, writer);
  if (offset == kSignal2) spe.signals[1].push(word, writer);
}

/// The model's mutex is held from the fault until the instruction is done.
class RegisterTrap final : public Trap {
 public:
  bool open(const std::byte* address, bool writing) override {
    if (!near_registers(address)) return false;
    std::unique_lock lock(model_mutex());
    spe_ = spe_with_register(address);
    if (spe_ == nullptr) return false;
    lock.release();
    word_ = {reinterpret_cast<std::byte*>(address_of(address) & -kWord), kWord};
    writing_ = writing;
    mprotect(page(), page_size(), PROT_READ | PROT_WRITE);
    if (!writing) access_registers(*spe_, word_.data(), word_, false, ppu_clock());
    return true;
  }

  void close() override {
    if (writing_) access_registers(*spe_, word_.data(), word_, true, ppu_clock());
    mprotect(page(), page_size(), PROT_NONE);
    if (!writing_) ppu_polled();
    model_mutex().unlock();
  }

 private:
  static constexpr std::size_t kWord = 4;

  /// Spares the mutex for most crashes, which may come while it is held.
  static bool near_registers(const std::byte* address) {
    return address_of(address) >= LocalStore::kWindow && address_of(address) % page_size() < 64;
  }
  [[nodiscard]] void* page() const {
    return reinterpret_cast<void*>(address_of(word_.data()) & -page_size());
  }

  Spe* spe_ = nullptr;
  std::span<std::byte> word_;
  bool writing_ = false;
};

}  // namespace

std::byte* register_area(const Spe& spe, ps_area area) {
  static RegisterTrap trap;
  set_process_trap(&trap);
  return area <= SPE_SIG_NOTIFY_2_AREA ? registers_of(spe) + (area * kAreaBytes) : nullptr;
}

Spe* spe_with_register(const std::byte* address) {
  for (const auto& spe : all_spes()) {
    if (address_of(address) - address_of(registers_of(*spe)) < LocalStore::kRegisterBytes) {
      return spe.get();
    }
  }
  return nullptr;
}

void access_registers(Spe& spe, const std::byte* address, std::span<std::byte> words, bool writing,
                      Clock& accessor) {
  if ((address - registers_of(spe)) / kAreaBytes == SPE_MFC_COMMAND_AREA) {
    cores::fail("SPE_MFC_COMMAND_AREA is not modelled; use spe_mfcio_get and spe_mfcio_put");
  }
  std::uint32_t word = 0;
  for (std::size_t at = 0; at + sizeof word <= words.size(); at += sizeof word) {
    const std::size_t offset = address - registers_of(spe) + at;
    if (writing) {
      std::memcpy(&word, &words[at], sizeof word);
      write_register(spe, offset, be32toh(word), accessor);
    } else {
      word = htobe32(read_register(spe, offset, accessor));
      std::memcpy(&words[at], &word, sizeof word);
    }
  }
}

}  // namespace lockstep::cell
