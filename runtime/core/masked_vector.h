// Takes the place of vector.h in a program whose strips have many vectors and masks.
//
// A strip does each operation on all its vectors in turn, and AVX-512 has only seven masks. So GCC
// must be free to finish one vector before it starts the next, and must not copy masks to save
// work. Other code loses by that. These options only reach the templates that follow them.
#pragma once

#if defined(__AVX512F__) && !defined(__clang__)
#pragma GCC optimize("schedule-insns", "sched-pressure", "no-tree-pre")
#endif

#include "vector.h"
