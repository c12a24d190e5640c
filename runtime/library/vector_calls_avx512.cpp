// Compiled with -mavx512f.
#include "runtime/library/vector_calls.h"

#ifdef __x86_64__
namespace lockstep::runtime::math {

DEFINE_MAPS(Floats16, float)
DEFINE_MAPS(Doubles8, double)

}  // namespace lockstep::runtime::math
#endif
