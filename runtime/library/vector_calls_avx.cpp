// Compiled with -mavx.
#include "runtime/library/vector_calls.h"

#ifdef __x86_64__
namespace lockstep::runtime::math {

DEFINE_MAPS(Floats8, float)
DEFINE_MAPS(Doubles4, double)

}  // namespace lockstep::runtime::math
#endif
