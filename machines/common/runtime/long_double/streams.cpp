// Only C++ programs link this file.
#include "machines/common/runtime/long_double/wrapper.h"

FOR_EACH_CXX_FUNCTION(FORWARD)
