// A reservation is lost when another processor writes to its line, even if the old value returns.
// RUN: %cell-build && %t
#include "program.h"

#ifdef __SPU__
static unsigned line[32] ALIGNED;

int main(u64 id, u64 shared) {
  spu_read_in_mbox();
  mfc_put(line, shared, 4, 0, 0, 0);
  WAIT(0);
  mfc_getllar(line, shared, 0, 0);
  mfc_read_atomic_status();
  spu_write_out_mbox(0);
  spu_read_in_mbox();
  mfc_putllc(line, shared, 0, 0);
  EXPECT(mfc_read_atomic_status() == MFC_PUTLLC_STATUS);
  return 0;
}
#else
#include <ppu_intrinsics.h>

static unsigned shared[32] ALIGNED;

static void* there_and_back(void* unused) {
  EXPECT(__stwcx(shared, __lwarx(shared) + 1) && __stwcx(shared, __lwarx(shared) - 1));
  return unused;
}

int main(void) {
  pthread_t other;
  EXPECT(__lwarx(shared) == 0);
  pthread_create(&other, NULL, there_and_back, NULL);
  pthread_join(other, NULL);
  EXPECT(!__stwcx(shared, 5));

  Worker* worker = start(0, shared, 0);
  EXPECT(__lwarx(shared) == 0);
  send(worker, 0);
  receive(worker);
  EXPECT(!__stwcx(shared, 5));
  there_and_back(NULL);
  send(worker, 0);
  return finish(worker);
}
#endif
