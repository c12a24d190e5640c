// The parallel forms of <stdio.h>, <stdlib.h> and <string.h>, and the names of all the parallel C
// library, which the dialects spell differently.
#pragma once

#include "host_library.h"
#include "math.h"

namespace lockstep::port {

using Text = parallel<char>*;

inline constexpr Value<Position<Coordinate::kIndex>> kPeNumber{};

namespace detail {

template <class E>
runtime::Argument argument_to_print(const E& value) {
  using Kind = runtime::Argument::Kind;
  using T = TypeOf<E>;
  if constexpr (std::is_same_v<std::remove_cv_t<std::remove_pointer_t<T>>, parallel<char>> ||
                std::is_same_v<std::remove_cv_t<std::remove_pointer_t<T>>,
                               parallel<unsigned char>>) {
    return runtime::argument(Kind::kPeAddress, Stage::copy_text_in(block_at(true, value)));
  } else {
    using Passed = std::conditional_t<std::is_floating_point_v<T>, double, Promoted<T>>;
    const Kind kind = std::is_pointer_v<T>          ? Kind::kAddress
                      : std::is_floating_point_v<T> ? Kind::kDouble
                      : sizeof(Passed) == 8         ? Kind::kInt64
                                                    : Kind::kInt32;
    if constexpr (NodeFor<const E&>::kIsUniform) {
      return runtime::argument(kind, static_cast<Passed>(node_of(value).value));
    } else {
      return runtime::argument(kind, plane_as<Passed>(value));
    }
  }
}

}  // namespace detail

struct PrintToFile {
  template <class... Arguments>
  parallel<int> operator()(FILE* file, const char* format, const Arguments&... arguments) const {
    const Stage stage;
    return detail::computed<int>([&](int* lengths) {
      runtime::print_to_file(context(), lengths, runtime::address(file), runtime::address(format),
                             {detail::argument_to_print(arguments)...});
    });
  }
};

struct Print {
  template <class... Arguments>
  parallel<int> operator()(const char* format, const Arguments&... arguments) const {
    return PrintToFile()(stdout, format, arguments...);
  }
};

struct PrintToMemory {
  template <class Text, class... Arguments>
  parallel<int> operator()(const Text& text, const char* format,
                           const Arguments&... arguments) const {
    const Stage stage;
    return detail::computed<int>([&](int* lengths) {
      const runtime::Arguments all_arguments = {detail::argument_to_print(arguments)...};
      const std::uint32_t* printed = Stage::room(0);
      runtime::print_to_memory(context(), lengths, printed, runtime::address(format),
                               all_arguments);
      Stage::copy_out(detail::block_at(true, text), printed, lengths, 1);
    });
  }
};

/// Copies whole planes where the addresses and the length are uniform.
struct CopyMemory {
  template <class To, class From, class Size>
  parallel<void*> operator()(const To& to, const From& from, const Size& bytes) const {
    if constexpr (kIsParallelValue<Size> || detail::kIsUniformText<From>) {
      return PerPe<void*, per_pe::memcpy>()(to, from, bytes);
    } else {
      const parallel<void*> result = to;
      copy_blocks(detail::block_at(true, to), detail::block_at(true, from), bytes);
      return result;
    }
  }
};

template <class Both, class T>
struct Division {
  template <class A, class B>
  parallel<Both> operator()(const A& a, const B& b) const {
    parallel<Both> both;
    auto* parts = reinterpret_cast<parallel<T>*>(__builtin_addressof(both));
    parts[0] = parallel_cast<T>(a) / parallel_cast<T>(b);
    parts[1] = parallel_cast<T>(a) % parallel_cast<T>(b);
    return both;
  }
};

/// The generator of frontends/library/bodies/random.inc. It is a template so that only the programs
/// that use it compile it.
template <class Word = unsigned>
struct Random {
  static constexpr Word kGoldenRatio = 0x9E3779B9U;

  static parallel<Word> scramble(parallel<Word> word) {
    word = (word ^ word >> 16) * 0x85EBCA6BU;
    word = (word ^ word >> 13) * 0xC2B2AE35U;
    return word ^ word >> 16;
  }
  static parallel<Word> own_word(const parallel<Word>& word) {
    return scramble(scramble(word) + (kPeNumber + 1U) * kGoldenRatio);
  }
  static parallel<Word>& position() {
    static parallel<Word> calls;
    return calls;
  }

  parallel<int> operator()() const { return own_word(position() += kGoldenRatio) >> 1; }
  template <class Seed>
  void operator()(const Seed& seed) const {
    position() = scramble(parallel_cast<Word>(seed) - 1U);
  }
};

/// Whether the condition holds on every active PE, which is what `assert` asks.
template <class C>
bool holds_on_all(const C& condition) {
  return detail::reduce<runtime::Combine::kOr, int>(
             Not<detail::NodeFor<const C&>>{{{}, detail::node_of(condition)}}) == 0;
}

inline int any_enabled() { return Level::is_idle() ? 0 : 1; }

}  // namespace lockstep::port

#define LOCKSTEP_MATH_NAMES(name, ...)                                                           \
  inline constexpr port::MathFunction<port::math::name##_of, LOCKSTEP_REAL> LOCKSTEP_NAME(name); \
  inline constexpr port::MathFunction<port::math::name##_of, float> LOCKSTEP_FLOAT_NAME(name);
#define LOCKSTEP_CTYPE_NAME(name) \
  inline constexpr port::IntegerFunction<int, port::formulas::name##_of> LOCKSTEP_NAME(name);
#define LOCKSTEP_PER_PE(Result, name, function) \
  inline constexpr port::PerPe<Result, port::per_pe::function> LOCKSTEP_NAME(name);

/// Defines the library in the namespace of a dialect, which says how it spells the names and what
/// `Real` its MathFunction has.
// clang-format off
#define LOCKSTEP_PARALLEL_C                                                                        \
  using port::select, port::indexed, port::copy_of, port::saturated, port::as_in_c;                \
  using port::holds_on_all, port::any_enabled, port::strtol32, port::strtoul32;                    \
  using port::call_one_of;                                                                         \
  using port::printing::printf, port::printing::fprintf;                                           \
  using port::printing::sprintf, port::printing::snprintf;                                         \
  using namespace port::enums; using namespace port::narrow_time;                                  \
  LOCKSTEP_PARALLEL_MATH(LOCKSTEP_MATH_NAMES)                                                      \
  LOCKSTEP_PARALLEL_CTYPE(LOCKSTEP_CTYPE_NAME)                                                     \
  inline constexpr auto LOCKSTEP_NAME(_tolower) = LOCKSTEP_NAME(tolower);                          \
  inline constexpr auto LOCKSTEP_NAME(_toupper) = LOCKSTEP_NAME(toupper);                          \
  inline constexpr port::IntegerFunction<port::Long, port::formulas::abs_of> LOCKSTEP_NAME(labs);  \
  inline constexpr port::IntegerFunction<long long, port::formulas::abs_of> LOCKSTEP_NAME(llabs);  \
  inline constexpr port::Print LOCKSTEP_NAME(printf);                                              \
  inline constexpr port::PrintToFile LOCKSTEP_NAME(fprintf);                                       \
  inline constexpr port::PrintToMemory LOCKSTEP_NAME(sprintf);                                     \
  inline constexpr port::CopyMemory LOCKSTEP_NAME(memcpy), LOCKSTEP_NAME(memmove);                 \
  inline constexpr port::Division<div_t, int> LOCKSTEP_NAME(div);                                  \
  inline constexpr port::Division<std::conditional_t<sizeof(port::Long) == 4, div_t, ldiv_t>,      \
                                  port::Long> LOCKSTEP_NAME(ldiv);                                 \
  inline constexpr port::Random<> LOCKSTEP_NAME(rand), LOCKSTEP_NAME(random);                      \
  inline constexpr port::Random<> LOCKSTEP_NAME(srand), LOCKSTEP_NAME(srandom);                    \
  LOCKSTEP_PER_PE(void*, memchr, memchr)          LOCKSTEP_PER_PE(void*, memset, memset)           \
  LOCKSTEP_PER_PE(int, memcmp, memcmp)            LOCKSTEP_PER_PE(int, bcmp, memcmp)               \
  LOCKSTEP_PER_PE(void*, bcopy, bcopy)            LOCKSTEP_PER_PE(void*, bzero, bzero)             \
  LOCKSTEP_PER_PE(port::Text, strcpy, strcpy)     LOCKSTEP_PER_PE(port::Text, strncpy, strncpy)    \
  LOCKSTEP_PER_PE(port::Text, strcat, strcat)     LOCKSTEP_PER_PE(port::Text, strncat, strncat)    \
  LOCKSTEP_PER_PE(int, strcmp, strcmp)            LOCKSTEP_PER_PE(int, strcoll, strcmp)            \
  LOCKSTEP_PER_PE(int, strncmp, strncmp)          LOCKSTEP_PER_PE(int, strcasecmp, strcasecmp)     \
  LOCKSTEP_PER_PE(int, strncasecmp, strncasecmp)  LOCKSTEP_PER_PE(port::Text, strtok, strtok)      \
  LOCKSTEP_PER_PE(port::Text, strchr, strchr)     LOCKSTEP_PER_PE(port::Text, index, strchr)       \
  LOCKSTEP_PER_PE(port::Text, strrchr, strrchr)   LOCKSTEP_PER_PE(port::Text, rindex, strrchr)     \
  LOCKSTEP_PER_PE(port::Text, strstr, strstr)     LOCKSTEP_PER_PE(port::Text, strpbrk, strpbrk)    \
  LOCKSTEP_PER_PE(port::UnsignedLong, strlen, strlen)                                              \
  LOCKSTEP_PER_PE(port::UnsignedLong, strspn, strspn)                                              \
  LOCKSTEP_PER_PE(port::UnsignedLong, strcspn, strcspn)                                            \
  LOCKSTEP_PER_PE(int, atoi, atoll)               LOCKSTEP_PER_PE(port::Long, atol, atoll)         \
  LOCKSTEP_PER_PE(double, atof, atof)             LOCKSTEP_PER_PE(double, strtod, strtod)          \
  inline constexpr port::PerPe<port::Long,                                                         \
      sizeof(port::Long) == 4 ? port::per_pe::strtoi : port::per_pe::strtoll> LOCKSTEP_NAME(strtol); \
  inline constexpr port::PerPe<port::UnsignedLong,                                                 \
      sizeof(port::Long) == 4 ? port::per_pe::strtou : port::per_pe::strtoull> LOCKSTEP_NAME(strtoul);
// clang-format on
