// The PPU's `long double` is a pair of doubles, and the SPU's is one.
// RUN: ppu32-gcc -I %inputs %s -o %t && %t
// RUN: ppu-gcc -O2 -I %inputs %s -o %t && %t
// RUN: spu-gcc -O1 -I %inputs %s -o %t && %t
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>

#include "program.h"

static long double sum(int count, ...) {
  va_list terms;
  va_start(terms, count);
  long double total = 0;
  while (count-- > 0) total += va_arg(terms, int) * va_arg(terms, long double);
  va_end(terms);
  return total;
}

volatile long double one = 1, zero = 0;

int main(void) {
  struct {
    char tag;
    long double value;
  } record;
  char text[64];
  int exponent;
  long double whole;
  EXPECT(sum(2, 2, 1.5L, 3, one) == 6 && (int)(one * -7.5) == -7 && signbit(-zero));
  EXPECT(powl(2 * one, 10) == 1024 && frexpl(8 * one, &exponent) == 0.5 && exponent == 4);
  EXPECT(modfl(2.5 * one, &whole) == 0.5 && whole == 2 && fmodl(7 * one, 4) == 3);
  EXPECT(isinf(one / zero) && isnan(zero / zero) && fabsl(-one) == 1);
  EXPECT(creall((one + 2 * I) * (one + I)) == -1 && strtold("0.25", NULL) == 0.25);
  EXPECT(sscanf("1.25", "%Lf", &record.value) == 1);
  snprintf(text, sizeof text, "%d %.2Lf %d %Lg", 1, record.value, 2, sqrtl(16 * one));
  EXPECT(strcmp(text, "1 1.25 2 4") == 0);
#ifdef __SPU__
  EXPECT(sizeof record == 16 && LDBL_MANT_DIG == 53);
#else
  EXPECT(sizeof record == 32 && LDBL_MANT_DIG == 106);
  static union {
    long double value;
    double halves[2];
  } initial = {1 + 0x1p-80L}, computed;
  computed.value = one + 0x1p-90;
  EXPECT(initial.halves[0] == 1 && initial.halves[1] == 0x1p-80);
  EXPECT(computed.halves[0] == 1 && computed.halves[1] == 0x1p-90);
  EXPECT(initial.value - one == 0x1p-80 && computed.value < initial.value);
  volatile unsigned long long large = 0xffffffffffffff01;
  EXPECT((unsigned long long)(large * one) == large);
  snprintf(text, sizeof text, "%.0Lf", floorl(large + 0.25L));
  EXPECT(strcmp(text, "18446744073709551361") == 0);
#endif
}
