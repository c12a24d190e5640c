// The C library of uniform code, which is the host's.
#pragma once

#include <type_traits>

#include "host_headers.h"

// These warnings would judge the old program's idioms, or the way in which the macros are made.
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wwrite-strings"
#pragma GCC diagnostic ignored "-Wwritable-strings"
#pragma GCC diagnostic ignored "-Wnarrowing"
#pragma GCC diagnostic ignored "-Wc++11-narrowing"
#pragma GCC diagnostic ignored "-Wconversion-null"
#pragma GCC diagnostic ignored "-Wnull-conversion"
#pragma GCC diagnostic ignored "-Wdangling-else"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wc++20-extensions"

namespace lockstep::port {

/// strtol and strtoul for a `long` of 32 bits.
int32_t strtol32(const char* text, char** end, int base);
uint32_t strtoul32(const char* text, char** end, int base);

/// The sign of a NaN depends on the processor that made it, so it is not printed. These overloads
/// take the calls that have a real number.
namespace printing {

template <class... Values>
using IfAnyReal = std::enable_if_t<(std::is_floating_point_v<Values> || ...), int>;

template <class T>
T printed(T value) {
  if constexpr (std::is_floating_point_v<T>) return isnan(value) ? fabs(value) : value;
  return value;
}

template <class... Values>
IfAnyReal<Values...> printf(const char* format, Values... values) {
  return ::printf(format, printed(values)...);
}
template <class... Values>
IfAnyReal<Values...> fprintf(FILE* file, const char* format, Values... values) {
  return ::fprintf(file, format, printed(values)...);
}
template <class... Values>
IfAnyReal<Values...> sprintf(char* text, const char* format, Values... values) {
  return ::sprintf(text, format, printed(values)...);
}
template <class... Values>
IfAnyReal<Values...> snprintf(char* text, size_t size, const char* format, Values... values) {
  return ::snprintf(text, size, format, printed(values)...);
}

}  // namespace printing

/// The functions of <time.h> that take the address of a `long`.
namespace narrow_time {

template <class T, class Result>
using IfNarrow = std::enable_if_t<std::is_same_v<T, int32_t>, Result>;

template <class T>
IfNarrow<T, time_t> time(T* now) {
  const time_t wide = ::time(nullptr);
  if (now != nullptr) *now = static_cast<T>(wide);
  return wide;
}

#define LOCKSTEP_OF_NARROW_TIME(Result, name) \
  template <class T>                          \
  IfNarrow<T, Result> name(const T* narrow) { \
    const time_t wide = *narrow;              \
    return ::name(&wide);                     \
  }
LOCKSTEP_OF_NARROW_TIME(char*, ctime)
LOCKSTEP_OF_NARROW_TIME(tm*, gmtime)
LOCKSTEP_OF_NARROW_TIME(tm*, localtime)
#undef LOCKSTEP_OF_NARROW_TIME

}  // namespace narrow_time

}  // namespace lockstep::port
