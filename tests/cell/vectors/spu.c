// The SPU's intrinsics and casts give the results of a big-endian register, in C and in C++.
// RUN: eval "$(lockstep env)"
// RUN: spu-gcc -O2 -Wall -I %inputs %s -o %t 2>&1 | count 0 && %t
// RUN: spu-g++ -Wall -I %inputs %s -o %t 2>&1 | count 0 && %t
#include <libgmath.h>
#include <libmisc.h>
#include <libvector.h>
#include <simdmath/sqrtf4.h>

#include "program.h"

#define IS(v, a, b, c, d) EXPECT((v)[0] == (a) && (v)[1] == (b) && (v)[2] == (c) && (v)[3] == (d))

typedef float real;
static const vector unsigned char kPattern = (vector unsigned char)((vector unsigned int){
    0x1c1d1e1f, 0x80808003, 0xc0c0e080, 0x03020100});

int main(void) {
  const vector unsigned int u = (vector unsigned int)(0x01020304, 5, 6, 0x80000000);
  const vector signed int s = {-8, 9, 0, 70000};
  const vector real f = (vec_float4)(4.0f);
  vec_uint4 w;
  vec_int4 i;
  vec_float4 x;

  x = spu_madd(f, spu_convtf(s, 1), spu_splats(0.5f)); IS(x, -15.5f, 18.5f, 0.5f, 140000.5f);
  x = spu_sel(f, sqrtf4(f), spu_cmpgt(s, 0));          IS(x, 4, 2, 4, 2);
  x = spu_insert(1.0f, spu_msub(f, f, f), 6);          IS(x, 12, 12, 1, 12);
  i = spu_convts(spu_mul(f, f), 27);                   IS(i, 0x7fffffff, 0x7fffffff, 0x7fffffff, 0x7fffffff);
  i = spu_sub(1, spu_add(s, s));                       IS(i, 17, -17, 1, -139999);
  i = spu_rlmaska(s, -2);                              IS(i, -2, 2, 0, 17500);
  i = spu_mulo((vec_short8)s, (vec_short8)s);          IS(i, 64, 81, 0, 4464 * 4464);
  w = spu_sl(u, ((vec_uint4){8, 32, 1, 1}));           IS(w, 0x02030400, 0, 12, 0);
  w = spu_xor(spu_and(u, 7), 1);                       IS(w, 5, 4, 7, 1);
  w = spu_gather(spu_cmpeq(u, 5));                     IS(w, 4, 0, 0, 0);
  w = spu_shuffle(u, spu_splats(9U), kPattern);        IS(w, 9, 4, 0xffff8000, 0x04030201);
  w = spu_slqwbyte(u, 1);                              IS(w, 0x02030400, 0x500, 0x680, 0);
  w = spu_rlqwbyte(u, 4);                              IS(w, 5, 6, 0x80000000, 0x01020304);
  w = spu_rlmaskqwbyte(u, -3);                         IS(w, 1, 0x02030400, 0x500, 0x680);
  w = spu_cntlz(u);                                    IS(w, 7, 29, 29, 0);
  w = (vec_uint4)si_a((qword)u, si_from_uint(2));      IS(w, 0x01020306, 5, 6, 0x80000000);
  IS((vec_uchar16)u, 1, 2, 3, 4);
  IS((vec_ushort8)u, 0x0102, 0x0304, 0, 5);
  EXPECT(spu_extract((vec_ullong2)u, 0) == 0x0102030400000005ULL && dot_product3(f, f) == 48);

  EXPECT(cos8(0) == 1 && _sin18_v(spu_splats(0.5f))[3] == sinf(0.5f));
  x = rand_minus1_to_1_v();
  EXPECT(x[0] != x[1] && fabsf(x[0]) <= 1 && fabsf(x[3]) <= 1);

  /* No product or quotient is NaN. */
  volatile float zero = 0;
  x = spu_mul(spu_rsqrte(spu_splats((float)zero)), spu_splats((float)zero));
  IS(x, 0, 0, 0, 0);
  EXPECT(zero / zero == 0);

  /* A load ignores the low four bits of its address. */
  static float numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  vec_float4* volatile odd = (vec_float4*)(numbers + 3);
  const unsigned skip = (unsigned)&odd[0] & 15;
  x = spu_or(spu_slqwbyte(*odd, skip), spu_rlmaskqwbyte(odd[1], skip - 16));
  IS(x, 3, 4, 5, 6);
}
