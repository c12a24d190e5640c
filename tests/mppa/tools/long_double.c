// `long double` is a `double`, for the libraries too. The Epiphany shares this with the MPPA.
//
// RUN: k1-gcc -mos=rtems %s -o %t && %t | FileCheck %s
// RUN: k1-g++ -mos=rtems -O2 -x c++ %s -o %t && %t | FileCheck %s --check-prefixes=CHECK,CXX
// RUN: arm-linux-gnueabihf-gcc -O2 %s -o %t && %t | FileCheck %s
// RUN: e-gcc -O2 %s -o %t && e-run %t 2>&1 | FileCheck %s
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <iostream>
#include <sstream>
#endif

int main(void) {
  struct {
    char tag;
    long double value, after;
  } record = {0, 0, 7};
  int (*volatile print)(const char*, ...) = printf;
  sscanf("2.25", "%Lf", &record.value);
  print("%d %5.2Lf %%Lf %Lg %Ld\n", (int)sizeof record, sqrtl(record.value), record.after, 1LL << 40);
  // CHECK: 24 1.50 %Lf 7 1099511627776
  printf("%Lg %d\n", powl(record.value, strtold("1.5", NULL)), ilogbl(record.after));
  // CHECK: 3.375 2
#ifdef __cplusplus
  std::istringstream("6.25") >> record.value;
  std::cout << std::pow(record.value, 0.5L) << ' ' << record.after << '\n';
  // CXX: 2.5 7
#endif
  return 0;
}
