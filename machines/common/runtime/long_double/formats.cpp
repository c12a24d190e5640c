// `printf`, `scanf` and their kin get a format that has `%lf` where the program wrote `%Lf`.
// C programs link this file, so it uses nothing from the compiled part of the C++ library.
#include <cstdlib>
#include <cstring>
#include <string>

#include "machines/common/runtime/long_double/wrapper.h"

namespace {

bool is_one_of(wchar_t c, const char* set) {
  return c > 0 && c < 0x80 && std::strchr(set, c) != nullptr;
}

/// The result lasts until this thread's next format with such a conversion.
template <typename Char>
const Char* for_doubles(const Char* format) {
  if (format == nullptr) return format;
  thread_local Char* copy = nullptr;
  const Char* result = format;
  bool in_conversion = false;
  for (std::size_t at = 0; format[at] != 0; ++at) {
    if (in_conversion && format[at] == 'L' && is_one_of(format[at + 1], "aAeEfFgG")) {
      if (result == format) {
        const std::size_t bytes = (std::char_traits<Char>::length(format) + 1) * sizeof(Char);
        std::free(copy);
        copy = static_cast<Char*>(std::malloc(bytes));
        if (copy == nullptr) std::abort();
        result = static_cast<Char*>(std::memcpy(copy, format, bytes));
      }
      copy[at] = 'l';
    }
    in_conversion = in_conversion ? is_one_of(format[at], "0123456789$*.-+ #'") : format[at] == '%';
  }
  return result;
}

}  // namespace

#pragma GCC visibility push(hidden)
extern "C" const char* __lockstep_format_1(const char* format) { return for_doubles(format); }
extern "C" const wchar_t* __lockstep_format_4(const wchar_t* format) { return for_doubles(format); }
#pragma GCC visibility pop

// A function may change its own arguments on the stack.
// clang-format off
#define CONVERT(name, place, size)                  \
  WRAPPER(name,                                     \
          "sub $8, %esp\n"                          \
          "pushl 12 + 4 * " #place "(%esp)\n"       \
          "call __lockstep_format_" #size "\n"      \
          "add $12, %esp\n"                         \
          "mov %eax, 4 + 4 * " #place "(%esp)\n",   \
          __real_##name)
// clang-format on
#define CONVERT_BOTH(prefix, name, place, size) \
  CONVERT(prefix##name, place, size) CONVERT(prefix##v##name, place, size)

FOR_EACH_FORMATTED_FUNCTION(CONVERT_BOTH)
