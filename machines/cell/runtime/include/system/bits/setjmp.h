/* The Cell's size, which is room enough for all that the host keeps there. */
#ifndef _BITS_SETJMP_H
#define _BITS_SETJMP_H
typedef long __jmp_buf[__WORDSIZE == 64 ? 64 : 112] __attribute__((__aligned__(16)));
#endif
