// A port edits the text as little as C++ needs: comments, macros, #if and names stay where they were.
//
// RUN: rm -rf %t && lockstep port -w %s -o %t 2> %t.remarks
// RUN: grep -v '^ *//' %t/manner.cpp | FileCheck %s --match-full-lines --strict-whitespace
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: FileCheck %s --check-prefix=CMAKE --implicit-check-not=lockstep_add < %t/CMakeLists.txt
// CMAKE: add_library(manner manner.cpp)
#include <mpl.h>
#include <stdio.h>
//      CHECK:#include <lockstep/mpl.hpp>
// CHECK-NEXT:using namespace lockstep::mpl;
// CHECK-NEXT:PARALLEL_MEMBERS(re, im);
// CHECK-NEXT:#include <stdio.h>

#define START 0.5f /* the first guess */
#define WEST(v) xnetW[1].v
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define IF_ODD(v) if ((v) & 1)
#if 0
plural int never;
#endif
//      CHECK:#define START 0.5f /* the first guess */
// CHECK-NEXT:#define WEST(v) xnetW(1, v)
// CHECK-NEXT:#define MAX(a, b) (select((a) > (b), (a), (b)))
// CHECK-NEXT:#define IF_ODD(v) if ((v) & 1)
// CHECK-NEXT:#if 0
// CHECK-NEXT:plural int never;

int aligned[] = {1,
                 2};
struct plate { float edge; int sweeps; };
plural struct { float re, im; } wave;
plural float cell = START, *plural own;
//      CHECK:struct plate { float edge; int sweeps; };
// CHECK-NEXT:struct wave_type { float re, im; }; plural<struct wave_type> wave;
// CHECK-NEXT:plural<float> cell = START; plural<plural<float> *> own;

float sweep(p, new)
struct plate *p;
unsigned long new;
{
    plural float next, change = 0;

    if (ixproc > 0 && iyproc > 0) { /* the rim stays fixed */
        next = (xnetN[1].cell + WEST(cell) + wave.re) / 4;
        change = MAX(next, cell);
    } else
        cell = p->edge;
    IF_ODD(new) p->sweeps += MAX(2, 1);
    IF_ODD(iproc) cell = 0;
    // REMARK: manner.m:[[@LINE-1]]: remark: 'IF_ODD' is spelled out here
    printf("%lu\n", new);
    return reduceMaxf(change);
}
//      CHECK:float sweep(struct plate *p, uint32_t new_)
// CHECK-NEXT:{
// CHECK-NEXT:    plural<float> next, change = 0;
// CHECK-EMPTY:
// CHECK-NEXT:    where (ixproc > 0 && iyproc > 0) { /* the rim stays fixed */
// CHECK-NEXT:        next = (xnetN(1, cell) + WEST(cell) + wave.re) / 4;
// CHECK-NEXT:        change = MAX(next, cell);
// CHECK-NEXT:    } elsewhere
// CHECK-NEXT:        cell = p->edge;
// CHECK-NEXT:    IF_ODD(new_) p->sweeps += MAX(2, 1);
// CHECK-NEXT:    where((iproc) & 1) cell = 0;
// CHECK-NEXT:    printf("%u\n", new_);

plural int flight(plural int n)
{
    plural int steps = 0;
    while (n != 1) {
        n = n & 1 ? 3 * n + 1 : n / 2;
        steps++;
    }
    while (n < 9) n += xnetE[1].n;
    return steps;
}
//      CHECK:    fused (n, steps) {
// CHECK-NEXT:        while_any (n != 1) {
// CHECK-NEXT:            n = select(n & 1, 3 * n + 1, n / 2);
// CHECK-NEXT:            steps++;
// CHECK-NEXT:        }
// CHECK-NEXT:    };
// CHECK-NEXT:    while_any (n < 9) n += xnetE(1, n);
