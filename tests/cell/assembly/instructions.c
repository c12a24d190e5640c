// Inline assembly runs instruction by instruction, with its labels and condition fields.
// RUN: %cell-build && %t
// RUN: not ppu-gcc -DWRONG -I %inputs -c %s -o %t.wrong 2>&1 | FileCheck %s
#include "program.h"

#ifdef __SPU__
int main(void) {
  unsigned word;
  asm volatile("1: rchcnt $2, $ch29; brz $2, 1b; rdch %0, $SPU_RdInMbox" : "=r"(word) : : "2");
  asm volatile("ai %0, %0, -1 # a comment\n wrch $ch%1, %0" : "+r"(word) : "i"(SPU_WrOutMbox));
}
#else
static int counter;

static int decrement_if_positive(int* word) {
  int left;
  asm volatile("again%=: lwarx %[left],0,%[word]; addic. %[left],%[left],-1; blt- $+12\n"
               "stwcx. %[left],0,%[word]; bne- again%=; isync"
               : [left] "=&r"(left) : [word] "r"(word) : "cr0", "memory");
  return left;
}

static inline void never_called(void) { asm("sc"); }

static void* count_down(void* taken) {
  while (decrement_if_positive(&counter) >= 0) ++*(int*)taken;
  return NULL;
}

int main(void) {
  int taken[2] = {0, 0};
  pthread_t other;
  counter = 20000;
  pthread_create(&other, NULL, count_down, &taken[0]);
  count_down(&taken[1]);
  pthread_join(other, NULL);
  EXPECT(taken[0] + taken[1] == 20000 && counter == 0);

  unsigned words[2] = {0x01020304, 0}, word;
  asm("lwbrx %0,%y1" : "=r"(word) : "Z"(words[0]));
  asm("sthbrx %1,%2,%3" : "=m"(words[1]) : "r"(word), "b"(words), "r"(4));
  EXPECT(word == 0x04030201 && words[1] == 0x01020000);
  asm("lwz 5,4(%1); rlwimi %0,5,16,16,31; cmplwi cr7,5,0; bne cr7,1f; li %0,0; 1:"
      : "=r"(word) : "b"(words), "0"(0xaaaabbbb) : "r5", "cr7");
  EXPECT(word == 0xaaaa0102);

  u64 before, after;
  asm volatile("mftbu %0; mftb %L0" : "=r"(before));
  Worker* worker = start(0, NULL, 0);
  send(worker, 43);
  EXPECT(receive(worker) == 42);
  asm volatile("or 1,1,1; mfspr %0,268" : "=r"(after));
  EXPECT(after > before && after - before < 1ULL << 36);
#ifdef WRONG
  // CHECK: :[[@LINE+1]]: error: the PowerPC instruction 'mr' reads 'r1', which this statement has not set
  asm("mr %0,r1" : "=r"(word));
  // CHECK: :[[@LINE+1]]: error: the PowerPC instruction 'sc' is not modelled
  asm("sc");
#endif
  return finish(worker);
}
#endif
