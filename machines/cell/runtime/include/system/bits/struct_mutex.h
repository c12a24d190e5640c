/* The host finds the kind of a mutex in a little-endian number at byte 16. */
#ifndef _THREAD_MUTEX_INTERNAL_H
#define _THREAD_MUTEX_INTERNAL_H
struct __pthread_mutex_s {
  int __state[4];
  unsigned char __kind;
};
#define __PTHREAD_MUTEX_INITIALIZER(kind) {0, 0, 0, 0}, kind
#endif
