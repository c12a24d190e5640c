// The functions of <math.h> that exist for `float`, `double` and `long double`.
#pragma once

#include <cmath>

#include "machines/cell/runtime/bridge/export.h"

#define FOR_EACH_MATH_FUNCTION(macro)                                                            \
  FOR_EACH(macro, acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, ceil, copysign, cos, cosh, \
           erf, erfc, exp, exp10, exp2, expm1, fabs, fdim, floor, fma, fmax, fmin, fmod, frexp,  \
           hypot, ilogb, j0, j1, jn, ldexp, lgamma, llrint, llround, log, log10, log1p, log2,    \
           logb, lrint, lround, modf, nan, nearbyint, nextafter, pow, remainder, remquo, rint,   \
           round, scalbn, sin, sincos, sinh, sqrt, tan, tanh, tgamma, trunc, y0, y1, yn)
