// An SPU program can see where its data and its heap end.
// RUN: spu-gcc -O1 -I %inputs %s -o %t && %t
#include <unistd.h>

#include "program.h"

extern char _etext[], _edata[], _end[];
char initialised[100] = {1}, zeros[50000];

int main(void) {
  EXPECT(_etext <= initialised && initialised < _edata && _edata <= zeros && zeros < _end);
  char* volatile block = malloc(30000);
  EXPECT(_end <= block && block + 30000 <= (char*)sbrk(0) && sbrk(16) == (void*)-1);
  return 0;
}
