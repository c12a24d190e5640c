#include_next <bits/mman.h>

#undef MAP_32BIT
#undef MAP_LOCKED
#undef MAP_NORESERVE
#undef MCL_CURRENT
#undef MCL_FUTURE
#undef MCL_ONFAULT
#define MAP_LOCKED 0x80
#define MAP_NORESERVE 0x40
#define MCL_CURRENT 0x2000
#define MCL_FUTURE 0x4000
#define MCL_ONFAULT 0x8000
