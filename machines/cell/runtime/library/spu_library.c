/* The parts of the C library that are the SPU's own. */
#include <errno.h>
#include <lockstep_spu.h>
#include <stdlib.h>
#include <unistd.h>

/* Knuth's 64-bit congruential generator, which the SPU's C library had too. */
static unsigned long long random_state = 1;

void srand(unsigned seed) { random_state = seed; }

int rand(void) {
  random_state = random_state * 6364136223846793005ULL + 1;
  return (int)(random_state >> 32 & RAND_MAX);
}

/* Programs ask where the free part of the heap starts. Only `malloc` can take from it. */
void* sbrk(intptr_t increment) {
  enum { kLargerThanMostGaps = 1024 };
  void* start = increment == 0 ? malloc(kLargerThanMostGaps) : NULL;
  free(start);
  if (start == NULL) errno = ENOMEM;
  return start != NULL ? start : (void*)-1;
}

/* Has the PPU run the callback that `stop_code` names. */
int __send_to_ppe(unsigned stop_code, unsigned opcode, void* data) {
  const unsigned request = opcode << 24 | (unsigned)data;
  __lockstep_stop(stop_code, &request);
  return *(int*)data;
}
