#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ir/type.h"

namespace lockstep::ir {

/// A place in the user's source. Line 0 means none.
struct Location {
  int file = 0;  ///< Index into Program::files.
  int line = 0;
  bool operator==(const Location&) const = default;
};

/// How an object looks in the source, for debuggers and for the hardware model's accounts.
struct Layout {
  struct Member {
    std::string name;
    std::int64_t offset = 0;
    int bit_offset = 0;
    int bit_width = 0;  ///< 0 unless it is a bit-field.
    std::shared_ptr<const Layout> layout;
  };
  std::int64_t size = 0;
  Type scalar = Type::kVoid;
  std::shared_ptr<const Layout> element;  ///< Of an array.
  std::vector<Member> members;            ///< Of a struct or union.
  std::string name;                       ///< Of a number, a struct or a union.
  const Layout* target = nullptr;         ///< Of a pointer; Program::layouts keeps it.
};

enum class Linkage : std::uint8_t {
  kInternal,  ///< Known to the translated program alone.
  kExported,  ///< Defined here, and plain C may use it by name.
  kListed,    ///< Defined here, and a host finds it in a table; the linker does not see it.
  kImported,  ///< Defined in plain C, under its name.
};

/// Where a variable's bytes are. Front ends leave the default; lowering decides.
enum class Home : std::uint8_t {
  kValue,     ///< No pointer reaches it: a C++ scalar, or a plane with an element for each PE.
  kMemory,    ///< Addressable: uniform memory, or PE memory.
  kRegister,  ///< Alive within one strip of one region only.
};

struct Variable {
  std::string name;         ///< As in the source; need not be unique.
  Type type = Type::kVoid;  ///< kVoid for an array, struct or union.
  bool parallel = false;
  std::int64_t size = 0;  ///< Bytes, on one PE.
  int alignment = 1;
  bool is_static = false;  ///< Listed in Program::globals, and starts as zero or as `initial`.
  bool is_volatile = false;
  bool is_constant = false;   ///< Set by lowering: a uniform static that nothing changes.
  bool is_temporary = false;  ///< Made by the translator.
  bool is_mask = false;       ///< Holds an active set, so every assignment sets it on all PEs.
  /// An operand of a mask's condition, which keeps its value for as long as the mask is used.
  bool is_steady = false;
  /// An integer that is made from addresses, but from which no pointer is made again.
  bool is_only_compared = false;
  Linkage linkage = Linkage::kInternal;
  /// The first bytes of a uniform static. Addresses and parallel statics are set by
  /// Program::initializer instead.
  std::string initial;
  Location location;
  /// Null for a temporary, unless it holds the address of a parameter that is a struct.
  std::shared_ptr<const Layout> layout;
  Home home = Home::kValue;
  int id = 0;  ///< Unique in the program, and the same on every run.
};

}  // namespace lockstep::ir
