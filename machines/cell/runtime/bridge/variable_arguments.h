// The arguments that the guest has passed for `...`.
#pragma once

#include "machines/cell/runtime/bridge/export.h"

namespace lockstep::cell::guest {

class VariableArguments {
 public:
  /// A call with variable arguments passes their address as its last argument.
  explicit VariableArguments(Address first) : next_(first) {}

  /// A 64-bit `va_list` is that address. A 32-bit one is a structure whose second word is.
  static VariableArguments of_list(Address list) {
    return VariableArguments(word_bytes() == 4 ? read<Address>(list, 1) : list);
  }

  /// An `int` has been widened to a `long`.
  template <typename T>
  T next() {
    const std::size_t size = size_of<T>();
    const std::size_t alignment = word_bytes() == 8 ? 8 : size;
    const Address place = (next_ + alignment - 1) & -alignment;
    next_ = place + size;
    return read<T>(place);
  }

 private:
  Address next_;
};

}  // namespace lockstep::cell::guest

/// Exports `name` and its twin that takes a `va_list`. The parameters that come before the format
/// go last here. `result` may use them, `format` and the `VariableArguments` named `rest`.
#define EXPORT_FORMATTED(name, result, ...)                                            \
  EXPORT_AS(name, [](__VA_ARGS__ __VA_OPT__(, ) const char* format, Address first) {   \
    const VariableArguments rest(first);                                               \
    return result;                                                                     \
  })                                                                                   \
  EXPORT_AS(v##name, [](__VA_ARGS__ __VA_OPT__(, ) const char* format, Address list) { \
    const VariableArguments rest = VariableArguments::of_list(list);                   \
    return result;                                                                     \
  })
