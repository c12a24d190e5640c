/* The game math library's sine, cosine and tangent. The number in a name is how many bits of the
 * result were promised; here all are right. */
#pragma once

#include <simdmath.h>

/* Defines the scalar and the vector function, and both with the underscore of the inline version.
 */
#define __LS_GMATH(name, exact)                                              \
  __LS_INLINE float name(float __x) { return __builtin_##exact##f(__x); }    \
  __LS_INLINE float _##name(float __x) { return name(__x); }                 \
  __LS_INLINE vec_float4 name##_v(vec_float4 __x) { return exact##f4(__x); } \
  __LS_INLINE vec_float4 _##name##_v(vec_float4 __x) { return name##_v(__x); }

__LS_GMATH(cos8, cos)
__LS_GMATH(cos14, cos)
__LS_GMATH(cos18, cos)
__LS_GMATH(sin8, sin)
__LS_GMATH(sin14, sin)
__LS_GMATH(sin18, sin)
__LS_GMATH(tan8, tan)
__LS_GMATH(tan14, tan)
__LS_GMATH(tan18, tan)
