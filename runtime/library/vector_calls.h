// Calls a library's function of vectors on whole arrays.
//
// Clang passes a wide vector in a register only if the whole file is compiled for such registers; a
// target attribute is not enough. So the wide forms of `map` are compiled in files of their own.
#pragma once

#include <cstring>

namespace lockstep::runtime::math {

template <class Vector, class T>
[[gnu::always_inline]] inline Vector load_first(const T* from, int count) {
  Vector vector{};
  std::memcpy(&vector, from, count * sizeof(T));
  return vector;
}

template <class Vector, class... Vectors, class T, class... Operand>
[[gnu::noinline]] void map_vectors(Vector (*function)(Vectors...), T* result, int count,
                                   const Operand*... operands) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): on the scalar target a vector is one T.
  constexpr int kLanes = sizeof(Vector) / sizeof(T);
  int done = 0;
  for (; done + kLanes <= count; done += kLanes) {
    const Vector answer = function(load_first<Vector>(operands + done, kLanes)...);
    std::memcpy(result + done, &answer, sizeof answer);
  }
  if (done >= count) return;
  const Vector answer = function(load_first<Vector>(operands + done, count - done)...);
  std::memcpy(result + done, &answer, (count - done) * sizeof(T));
}

template <class Vector, class... Vectors, class... Arguments>
  requires(sizeof(Vector) <= 16)
void map(Vector (*function)(Vectors...), Arguments... arguments) {
  map_vectors(function, arguments...);
}

#ifdef __x86_64__
using Floats8 [[gnu::vector_size(32)]] = float;
using Doubles4 [[gnu::vector_size(32)]] = double;
using Floats16 [[gnu::vector_size(64)]] = float;
using Doubles8 [[gnu::vector_size(64)]] = double;

#define DECLARE_MAPS(Vector, T)                                           \
  void map(Vector (*function)(Vector), T* result, int count, const T* x); \
  void map(Vector (*function)(Vector, Vector), T* result, int count, const T* x, const T* y);
#define DEFINE_MAPS(Vector, T)                                                                 \
  void map(Vector (*function)(Vector), T* result, int count, const T* x) {                     \
    map_vectors(function, result, count, x);                                                   \
  }                                                                                            \
  void map(Vector (*function)(Vector, Vector), T* result, int count, const T* x, const T* y) { \
    map_vectors(function, result, count, x, y);                                                \
  }

DECLARE_MAPS(Floats8, float)
DECLARE_MAPS(Doubles4, double)
DECLARE_MAPS(Floats16, float)
DECLARE_MAPS(Doubles8, double)
#endif

}  // namespace lockstep::runtime::math
