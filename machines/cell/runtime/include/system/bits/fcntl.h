#define __O_DIRECTORY 040000
#define __O_NOFOLLOW 0100000
#define __O_DIRECT 0400000
#define __O_LARGEFILE (__WORDSIZE == 64 ? 0 : 0200000)
#include_next <bits/fcntl.h>
