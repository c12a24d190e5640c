// An SPE's memory flow controller. Data moves when a command is given, so every order that fences
// and barriers ask for holds by itself. Only a list that stalls makes commands wait.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "machines/cell/runtime/model/dma_command.h"
#include "machines/cell/runtime/model/local_store.h"
#include "machines/cell/runtime/model/reservations.h"
#include "machines/common/runtime/transfers.h"

namespace lockstep::cell {

class Spe;

/// What moves data throws DmaFault.
class Mfc {
 public:
  explicit Mfc(Spe& spe) : spe_(spe) {}

  /// A command of the SPE itself. `room` is known to be all of the object from `command.ls` on.
  void enqueue(DmaCommand command, std::size_t room = SIZE_MAX);
  /// A command of the PPU.
  void run_proxy(const DmaCommand& command);

  /// The tags that have nothing left to do.
  [[nodiscard]] std::uint32_t idle_tags() const;

  /// The tags whose lists have stalled since this was last cleared.
  std::uint32_t newly_stalled = 0;
  void acknowledge_stall(unsigned tag);

  /// Of the last atomic command, until it is read.
  std::optional<std::uint32_t> atomic_status;
  [[nodiscard]] bool reservation_lost() const {
    return reserved_ != nullptr && !reservation_holds();
  }
  void drop_reservation() {
    reserved_ = nullptr;
    release_line(this);
  }

 private:
  /// Returns false if a list has stalled; `command` is then what is left of it.
  bool execute(DmaCommand& command, std::size_t room);
  std::vector<DmaCommand> take_elements(DmaCommand& list, bool& stalls) const;
  void transfer(const DmaCommand& command, const std::vector<DmaCommand>& elements,
                std::size_t room);
  void check_object(const DmaCommand& command, Range local, std::size_t room) const;
  void move(const DmaCommand& element, std::byte* remote, bool awaited);
  void copy(const DmaCommand& element, std::byte* remote) const;
  void run_atomic(const DmaCommand& command);
  [[nodiscard]] bool reservation_holds() const;
  bool repeats_get(const std::byte* remote);

  Spe& spe_;
  /// For each tag, the rest of a stalled list and the commands behind it.
  std::array<std::deque<DmaCommand>, kTags> held_;
  std::uint32_t held_tags_ = 0;
  std::array<const std::byte*, 61> recent_gets_{};
  const std::byte* reserved_ = nullptr;
  std::array<std::byte, kLine> reserved_bytes_{};
};

}  // namespace lockstep::cell
