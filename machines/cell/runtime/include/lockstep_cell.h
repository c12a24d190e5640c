/* What every unit has, for either processor. */
#pragma once

#include <lockstep_cell_vector.h>

/* In the C++ library of the time, nearly every header included these. */
#ifdef __cplusplus
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#endif

/* Stands for assembly that is not modelled. A call that reaches the object is an error. */
#ifdef __cplusplus
extern "C"
#endif
    void
    __lockstep_refuse(const char* __message);
