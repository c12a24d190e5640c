// Spellings of parallel code that have no direct form in C++.
//
// RUN: %S/Inputs/same-output %t -w --pes 4x4 %s
#include <stdio.h>

#define SHOW(v) printf("%u\n", reduceAdd32u((v) * (2 * iproc + 1)))

// The parentheses of a statement may come from a macro.
#define IS_ODD(v) ((v) & 1)
#define TWICE(v) (2 * (v))
plural int halved(plural int v) {
  if IS_ODD(v) return TWICE(v);
  do v /= 2; while IS_ODD(v);
  while IS_ODD(v + 1) v++;
  return v;
}

// One use of a macro may need spelling out for several reasons.
#define NAMED(kind, v) printf(#kind " %d\n", reduce##kind##32(v));
#define BOTH(type) NAMED(Add, (plural type)iproc) NAMED(Max, (plural type)-iproc)
#define EAST(v) (xnetE[1].v)

struct __attribute__((packed)) tight { char mark; struct { short low, high; } pair; double scale; };

plural int add(plural int a, plural int b) { return a + b; }
plural int divide(a, b) plural float a; int b; { return a / b + 0.5; }
plural int (*table[])() = {add, divide};

plural int calls, slots[2], untouched[2];
plural int next(void) { return ++calls & iproc & 1; }

int main(void) {
  plural struct tight two[2];
  plural struct { int low; double high; short rest; } listed = {iproc + 1, 2.5,};
  int i;
  SHOW(halved(iproc));
  BOTH(char) BOTH(unsigned short)
  two[1].pair.high = iproc;
  EAST(two[1]).pair.low = 7 - iproc;
  SHOW(EAST(two[1]).pair.high + 100 * two[1].pair.low + 1000 * ((plural char *)two)[16] + sizeof two);
  for (i = 0; i < 2; i++) SHOW(table[i](iproc, 3));
  SHOW(listed.low * listed.high + listed.rest);
  if (ixproc < 2) xnetE[1].slots[next()] = iproc + 1;
  SHOW(calls + 10 * slots[0] + 1000 * slots[1]);
  // The element is 0 until it is set, although it gets the plane that `calls` gives up.
  calls = iproc + 5, calls = xnetE[1].calls;
  untouched[1] = untouched[iproc & 1] + 1;
  SHOW(untouched[1]);
  return 0;
}
