/* Aligned allocation and random floats, for both processors. An alignment is given by its
 * logarithm: 7 is 128 bytes. */
#pragma once

#include <stdlib.h>

#ifdef __SPU__
#include <spu_intrinsics.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

void* malloc_align(size_t size, unsigned log2_alignment);
void* calloc_align(size_t count, size_t size, unsigned log2_alignment);
void* realloc_align(void* block, size_t size, unsigned log2_alignment);
void free_align(void* block);

#ifdef __cplusplus
}
#endif

/* The sequence is that of `rand`, and not the SDK's. */
#define rand_0_to_1() ((rand() >> 7) / 16777216.0f)
#define rand_minus1_to_1() (2 * rand_0_to_1() - 1)
#define rand_0_to_1_v() ((vec_float4){rand_0_to_1(), rand_0_to_1(), rand_0_to_1(), rand_0_to_1()})
#define rand_minus1_to_1_v() (2 * rand_0_to_1_v() - 1)

#define _malloc_align malloc_align
#define _calloc_align calloc_align
#define _realloc_align realloc_align
#define _free_align free_align
