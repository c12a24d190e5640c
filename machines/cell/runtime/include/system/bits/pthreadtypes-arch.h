/* The Cell's sizes. ppu/bridge/posix_threads.cpp fits the host's objects to them. */
#ifndef _BITS_PTHREADTYPES_ARCH_H
#define _BITS_PTHREADTYPES_ARCH_H
#define __SIZEOF_PTHREAD_ATTR_T (__WORDSIZE == 64 ? 56 : 36)
#define __SIZEOF_PTHREAD_BARRIER_T (__WORDSIZE == 64 ? 32 : 20)
#define __SIZEOF_PTHREAD_BARRIERATTR_T 4
#define __SIZEOF_PTHREAD_COND_T 48
#define __SIZEOF_PTHREAD_CONDATTR_T 4
#define __SIZEOF_PTHREAD_MUTEX_T (__WORDSIZE == 64 ? 40 : 24)
#define __SIZEOF_PTHREAD_MUTEXATTR_T 4
#define __SIZEOF_PTHREAD_RWLOCK_T (__WORDSIZE == 64 ? 56 : 32)
#define __SIZEOF_PTHREAD_RWLOCKATTR_T 8
#define __LOCK_ALIGNMENT
#define __ONCE_ALIGNMENT
#endif
