// The families of SLEEF's functions that give the same bits at every vector width. In SLEEF 3 we
// take the one without fused multiply-add. SLEEF 4 has only the one with it, and imitates that
// instruction on a processor that lacks it.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

#include "runtime/core/math_functions.h"
#include "runtime/library/targets.h"
#include "runtime/library/vector_calls.h"

// clang-format off
#define HWY_TARGET_INCLUDE "runtime/library/math.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

// sleef.h declares only what the compiler's flags allow, so each target declares its own.
#undef SLEEF_float
#undef SLEEF_double
#undef SLEEF_VECTOR
#ifdef LOCKSTEP_SLEEF_4
#if HWY_TARGET == HWY_AVX3
#define SLEEF_float(name, accuracy) Sleef_##name##f16_##accuracy##avx512f
#define SLEEF_double(name, accuracy) Sleef_##name##d8_##accuracy##avx512f
#define SLEEF_VECTOR __attribute__((vector_size(64)))
#elif HWY_TARGET == HWY_AVX2
#define SLEEF_float(name, accuracy) Sleef_##name##f8_##accuracy##avx2
#define SLEEF_double(name, accuracy) Sleef_##name##d4_##accuracy##avx2
#define SLEEF_VECTOR __attribute__((vector_size(32)))
#elif HWY_TARGET == HWY_NEON
#define SLEEF_float(name, accuracy) Sleef_##name##f4_##accuracy##advsimd
#define SLEEF_double(name, accuracy) Sleef_##name##d2_##accuracy##advsimd
#define SLEEF_VECTOR __attribute__((vector_size(16)))
#else
#define SLEEF_float(name, accuracy) Sleef_##name##f1_##accuracy##purec
#define SLEEF_double(name, accuracy) Sleef_##name##d1_##accuracy##purec
#define SLEEF_VECTOR
#endif
#elif HWY_TARGET == HWY_AVX3
#define SLEEF_float(name, accuracy) Sleef_cinz_##name##f16_##accuracy##avx512fnofma
#define SLEEF_double(name, accuracy) Sleef_cinz_##name##d8_##accuracy##avx512fnofma
#define SLEEF_VECTOR __attribute__((vector_size(64)))
#elif HWY_TARGET == HWY_AVX2
#define SLEEF_float(name, accuracy) Sleef_cinz_##name##f8_##accuracy##avx
#define SLEEF_double(name, accuracy) Sleef_cinz_##name##d4_##accuracy##avx
#define SLEEF_VECTOR __attribute__((vector_size(32)))
#elif HWY_TARGET == HWY_SSE4
#define SLEEF_float(name, accuracy) Sleef_cinz_##name##f4_##accuracy##sse4
#define SLEEF_double(name, accuracy) Sleef_cinz_##name##d2_##accuracy##sse4
#define SLEEF_VECTOR __attribute__((vector_size(16)))
#elif HWY_TARGET == HWY_NEON
#define SLEEF_float(name, accuracy) Sleef_cinz_##name##f4_##accuracy##advsimdnofma
#define SLEEF_double(name, accuracy) Sleef_cinz_##name##d2_##accuracy##advsimdnofma
#define SLEEF_VECTOR __attribute__((vector_size(16)))
#else
#define SLEEF_float(name, accuracy) Sleef_cinz_##name##f1_##accuracy##purec
#define SLEEF_double(name, accuracy) Sleef_cinz_##name##d1_##accuracy##purec
#define SLEEF_VECTOR
#endif

HWY_BEFORE_NAMESPACE();
namespace lockstep::runtime::math::HWY_NAMESPACE {

using vector_of_float SLEEF_VECTOR = float;
using vector_of_double SLEEF_VECTOR = double;

bool has_infinity(const double* values, int count) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<double> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  int done = 0;
  for (; done + lanes <= count; done += lanes) {
    if (!hn::AllFalse(tag, hn::IsInf(hn::LoadU(tag, values + done)))) return true;
  }
  return std::any_of(values + done, values + count, [](double x) { return std::isinf(x); });
}

#define MAP_ONE(T, name, accuracy)                                   \
  extern "C" vector_of_##T SLEEF_##T(name, accuracy)(vector_of_##T); \
  void name##_##T(const T* x, T* result, int count) {                \
    map(SLEEF_##T(name, accuracy), result, count, x);                \
  }
#define MAP_TWO(T, name, accuracy)                                                  \
  extern "C" vector_of_##T SLEEF_##T(name, accuracy)(vector_of_##T, vector_of_##T); \
  void name##_##T(const T* x, const T* y, T* result, int count) {                   \
    map(SLEEF_##T(name, accuracy), result, count, x, y);                            \
  }
#define MAP_BOTH_OF_ONE(...) MAP_ONE(float, __VA_ARGS__) MAP_ONE(double, __VA_ARGS__)
#define MAP_BOTH_OF_TWO(...) MAP_TWO(float, __VA_ARGS__) MAP_TWO(double, __VA_ARGS__)
LOCKSTEP_MATH_OF_ONE(MAP_BOTH_OF_ONE)
LOCKSTEP_MATH_OF_TWO(MAP_BOTH_OF_TWO)

}  // namespace lockstep::runtime::math::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockstep::runtime::math {
namespace {

/// Where SLEEF promises nothing, or was measured to be more than 1 ULP out.
enum class Flaw : std::uint8_t {
  kNone,
  kNearOverflow,
  kSquareOverflows,
  kHuge,
  kHugeQuotient,
  kTiny,
  kNearUnderflow,
  kEarlyOverflow
};

constexpr std::array<Flaw, 2> flaws_of(std::string_view name) {
  if (name == "sinh" || name == "cosh") return {Flaw::kNearOverflow};
  if (name == "acosh") return {Flaw::kSquareOverflows};
  if (name == "asinh") return {Flaw::kSquareOverflows, Flaw::kTiny};
  if (name == "atanh" || name == "tanh") return {Flaw::kTiny};
  if (name == "log1p") return {Flaw::kHuge};
  if (name == "fmod") return {Flaw::kHugeQuotient};
  if (name == "atan2" || name == "erf" || name == "hypot") return {Flaw::kNearUnderflow};
  if (name == "exp" || name == "expm1" || name == "pow") return {Flaw::kEarlyOverflow};
  return {};
}

/// Takes magnitudes.
template <class T>
HWY_INLINE bool shows(Flaw flaw, T x, T y, T result) {
  constexpr bool kIsFloat = sizeof(T) == 4;
  constexpr T kHuge = kIsFloat ? 1e37 : 1e300;
  switch (flaw) {
    case Flaw::kNone:
      return false;
    case Flaw::kNearOverflow:
      return x > T{kIsFloat ? 88.5 : 709};
    case Flaw::kSquareOverflows:
      return x > static_cast<T>(kIsFloat ? 1e19 : 1e154);
    case Flaw::kHuge:
      return x > kHuge;
    case Flaw::kHugeQuotient:
      return x > kHuge * y;
    case Flaw::kTiny:
      return x < 4 * std::numeric_limits<T>::epsilon() && x != 0;
    case Flaw::kNearUnderflow:
      return result < 256 * std::numeric_limits<T>::min() && x != 0;
    case Flaw::kEarlyOverflow:
      return std::isinf(result);
  }
  return false;
}

/// Leaves the flawed results to `exact`: the host's libm, in a wider type.
template <std::array<Flaw, 2> kFlaws, class T, class Exact>
void mend(const T* x, const T* y, T* result, int count, Exact exact) {
  // These functions are the busiest, so the search for their flaw is vector code. Floats lack it.
  if constexpr (kFlaws[0] == Flaw::kEarlyOverflow && sizeof(T) == 4) {
    return;
  } else if constexpr (kFlaws[0] == Flaw::kEarlyOverflow) {
    if (!LOCKSTEP_BEST(has_infinity)(result, count)) return;
  }
  for (int i = 0; kFlaws[0] != Flaw::kNone && i < count; ++i) {
    const auto is_flawed = [&](Flaw flaw) {
      return shows(flaw, std::fabs(x[i]), std::fabs(y[i]), std::fabs(result[i]));
    };
    if (is_flawed(kFlaws[0]) || is_flawed(kFlaws[1])) result[i] = static_cast<T>(exact(x[i], y[i]));
  }
}

}  // namespace

#define DEFINE_ONE(T, name)                                                          \
  void name(const T* x, T* result, int count) {                                      \
    LOCKSTEP_BEST(name##_##T)(x, result, count);                                     \
    mend<flaws_of(#name)>(x, x, result, count, [](T a, T) { return ::name##l(a); }); \
  }                                                                                  \
  T name(T x) {                                                                      \
    T result;                                                                        \
    name(&x, &result, 1);                                                            \
    return result;                                                                   \
  }
#define DEFINE_TWO(T, name)                                 \
  void name(const T* x, const T* y, T* result, int count) { \
    LOCKSTEP_BEST(name##_##T)(x, y, result, count);         \
    mend<flaws_of(#name)>(x, y, result, count, ::name##l);  \
  }                                                         \
  T name(T x, T y) {                                        \
    T result;                                               \
    name(&x, &y, &result, 1);                               \
    return result;                                          \
  }
#define DEFINE_BOTH_OF_ONE(name, accuracy) DEFINE_ONE(float, name) DEFINE_ONE(double, name)
#define DEFINE_BOTH_OF_TWO(name, accuracy) DEFINE_TWO(float, name) DEFINE_TWO(double, name)
LOCKSTEP_MATH_OF_ONE(DEFINE_BOTH_OF_ONE)
LOCKSTEP_MATH_OF_TWO(DEFINE_BOTH_OF_TWO)

}  // namespace lockstep::runtime::math
#endif
