#include <algorithm>
#include <cmath>
#include <cstring>

#include "tests/unit/library/array.h"

namespace lockstep::runtime {
namespace {

/// The special values, the edges of SLEEF's ranges, then ordinary numbers and any bits by turns.
template <class T>
std::vector<T> arguments(unsigned seed) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values = {0,
                           1,
                           0.5,
                           2.5,
                           88.6,
                           89.3,
                           709.5,
                           710.4,
                           Limits::min(),
                           Limits::denorm_min(),
                           Limits::max(),
                           Limits::infinity(),
                           Limits::quiet_NaN()};
  for (const T value : std::vector(values)) values.push_back(-value);
  std::mt19937_64 random(seed);
  while (values.size() < 2001) {
    const std::uint64_t bits = random();
    const T ordinary = std::ldexp(static_cast<std::int32_t>(bits), -22 - (bits >> 32) % 11);
    values.push_back(values.size() % 2 == 0 ? ordinary : load<T>(address(&bits)));
  }
  if (seed > 1) std::shuffle(values.begin(), values.begin() + 100, random);
  return values;
}

template <class T>
bool is_within_one_ulp(T value, long double exact) {
  const T rounded = static_cast<T>(exact);
  if (std::isnan(rounded)) return std::isnan(value);
  if (value == rounded) return true;
  const T magnitude =
      std::min(std::fabs(rounded), std::nextafter(std::numeric_limits<T>::max(), T{0}));
  return std::fabs(value - exact) <= std::nextafter(magnitude, T{INFINITY}) - magnitude;
}

/// Each function takes two arguments, though it may ignore the second.
template <class T>
void check_function(const char* name, void (*many)(const T*, const T*, T*, int), T (*one)(T, T),
                    long double (*exact)(T, T)) {
  const std::vector<T> x = arguments<T>(1);
  const std::vector<T> y = arguments<T>(2);
  std::vector<T> expected;
  for (std::size_t i = 0; i < x.size(); ++i) {
    expected.push_back(one(x[i], y[i]));
    ASSERT_TRUE(is_within_one_ulp(expected[i], exact(x[i], y[i])))
        << std::hexfloat << name << "(" << x[i] << ", " << y[i] << ") = " << expected[i];
  }
  on_each_target([&] {
    std::vector<T> result(x.size());
    many(x.data(), y.data(), result.data(), x.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (std::isnan(result[i]) && std::isnan(expected[i])) continue;
      ASSERT_TRUE(result[i] == expected[i] && std::signbit(result[i]) == std::signbit(expected[i]))
          << std::hexfloat << name << "(" << x[i] << ", " << y[i] << ") = " << result[i];
    }
  });
}

template <class T>
void check_functions(){
#define CHECK_ONE(name, accuracy)                                                      \
  check_function<T>(                                                                   \
      #name, [](const T* x, const T*, T* result, int n) { math::name(x, result, n); }, \
      [](T x, T) { return math::name(x); }, [](T x, T) { return name##l(x); });
#define CHECK_TWO(name, accuracy) \
  check_function<T>(#name, math::name, math::name, [](T x, T y) { return name##l(x, y); });
    LOCKSTEP_MATH_OF_ONE(CHECK_ONE) LOCKSTEP_MATH_OF_TWO(CHECK_TWO)}

TEST(Math, FloatsAreGoodToOneUlpAndAlikeOnEveryTarget) {
  check_functions<float>();
}
TEST(Math, DoublesAreGoodToOneUlpAndAlikeOnEveryTarget) { check_functions<double>(); }

}  // namespace
}  // namespace lockstep::runtime
