// The C library's types and constants are those of Linux on a PowerPC.
// RUN: ppu32-gcc -O1 -I %inputs %s -o %t && %t
// RUN: ppu32-gcc -D_FILE_OFFSET_BITS=64 -I %inputs %s -o %t && %t
// RUN: ppu-gcc -I %inputs %s -o %t && %t
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <semaphore.h>
#include <setjmp.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "program.h"

#define BY_WIDTH(narrow, wide) (sizeof(long) == 4 ? (narrow) : (wide))

static void* nothing(void* argument) { return argument; }

/* Each object is followed by a word that must keep its value. */
static void threads(void) {
  struct {
    pthread_mutex_t mutex;
    int a;
    pthread_rwlock_t lock;
    int b;
    pthread_attr_t attributes;
    int c;
    pthread_barrier_t barrier;
    int d;
    sem_t semaphore;
    int e;
  } all;
  EXPECT(sizeof all == BY_WIDTH(24 + 32 + 36 + 20 + 16 + 20, 40 + 56 + 56 + 32 + 32 + 40));
  memset(&all, -1, sizeof all);
  EXPECT(pthread_mutex_init(&all.mutex, NULL) == 0 && pthread_mutex_lock(&all.mutex) == 0);
  EXPECT(pthread_mutex_trylock(&all.mutex) == EBUSY && pthread_mutex_unlock(&all.mutex) == 0);
  EXPECT(pthread_rwlock_init(&all.lock, NULL) == 0 && pthread_rwlock_rdlock(&all.lock) == 0);
  EXPECT(pthread_rwlock_trywrlock(&all.lock) == EBUSY && pthread_rwlock_unlock(&all.lock) == 0);
  EXPECT(pthread_rwlock_destroy(&all.lock) == 0);
  pthread_t thread;
  size_t size;
  EXPECT(pthread_attr_init(&all.attributes) == 0);
  EXPECT(pthread_attr_setstacksize(&all.attributes, 1 << 20) == 0);
  EXPECT(pthread_attr_getstacksize(&all.attributes, &size) == 0 && size == 1 << 20);
  EXPECT(pthread_create(&thread, &all.attributes, nothing, NULL) == 0);
  EXPECT(pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&all.attributes) == 0);
  EXPECT(pthread_barrier_init(&all.barrier, NULL, 1) == 0);
  EXPECT(pthread_barrier_wait(&all.barrier) == PTHREAD_BARRIER_SERIAL_THREAD);
  EXPECT(sem_init(&all.semaphore, 0, 1) == 0 && sem_wait(&all.semaphore) == 0);
  EXPECT((all.a & all.b & all.c & all.d & all.e) == -1);

  static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
  static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  EXPECT(pthread_rwlock_wrlock(&lock) == 0 && pthread_rwlock_tryrdlock(&lock) == EBUSY);
  EXPECT(pthread_mutex_lock(&mutex) == 0 && pthread_mutex_trylock(&mutex) == 0);
}

int main(int count, char** arguments) {
  threads();
  EXPECT(sizeof(jmp_buf) == BY_WIDTH(592, 656));

  struct stat status;
  EXPECT(sizeof status == BY_WIDTH(sizeof(off_t) == 4 ? 88 : 104, 144));
  EXPECT(offsetof(struct stat, st_size) == (sizeof(off_t) == 4 ? 44 : 48));
  const int file = open(arguments[0], O_RDONLY);
  EXPECT(fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 1);
  EXPECT(status.st_size == lseek(file, 0, SEEK_END) && status.st_uid == geteuid());
  EXPECT(labs(time(NULL) - status.st_ctime) < 1000);

  EXPECT(O_DIRECTORY == 040000 && open(arguments[0], O_DIRECTORY) < 0 && errno == ENOTDIR);
  EXPECT((fcntl(open(".", O_DIRECTORY), F_GETFL) & (O_DIRECTORY | O_NOFOLLOW)) == O_DIRECTORY);
  EXPECT(MAP_NORESERVE == 0x40 && MCL_FUTURE == 0x4000);

  volatile double ten = 10, zero = 0, result;
  EXPECT(fesetround(1) == 0 && fegetround() == FE_TOWARDZERO);
  result = 1 / ten;
  EXPECT(result < 0.1 && feclearexcept(FE_ALL_EXCEPT) == 0);
  result = ten / zero;
  EXPECT(fetestexcept(FE_ALL_EXCEPT) == 1 << 26);
}
