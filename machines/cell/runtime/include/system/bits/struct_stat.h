#ifndef _BITS_STRUCT_STAT_H
#define _BITS_STRUCT_STAT_H

#ifdef __USE_XOPEN2K8
#define __STAT_TIMES struct timespec st_atim, st_mtim, st_ctim
#define st_atime st_atim.tv_sec
#define st_mtime st_mtim.tv_sec
#define st_ctime st_ctim.tv_sec
#else
#define __STAT_TIMES __time_t st_atime, st_atimensec, st_mtime, st_mtimensec, st_ctime, st_ctimensec
#endif

/* `__bits` is 64 for the variant for large files, and is otherwise left out. */
#if __WORDSIZE == 64
#define __STAT_START(__bits) \
  __ino##__bits##_t st_ino;  \
  __nlink_t st_nlink;        \
  __mode_t st_mode
#define __STAT_GAP
#else
#define __STAT_START(__bits)                         \
  __STAT_SMALL_GAP##__bits __ino##__bits##_t st_ino; \
  __mode_t st_mode;                                  \
  __nlink_t st_nlink
#define __STAT_SMALL_GAP int __first_gap;
#define __STAT_SMALL_GAP64
#define __STAT_GAP int __second_gap;
#endif

#define __STAT_MEMBERS(__bits)          \
  __dev_t st_dev;                       \
  __STAT_START(__bits);                 \
  __uid_t st_uid;                       \
  __gid_t st_gid;                       \
  __dev_t st_rdev;                      \
  __STAT_GAP __off##__bits##_t st_size; \
  __blksize_t st_blksize;               \
  __blkcnt##__bits##_t st_blocks;       \
  __STAT_TIMES;                         \
  long __spare[__WORDSIZE == 64 ? 3 : 2];

struct stat {
#ifdef __USE_FILE_OFFSET64
  __STAT_MEMBERS(64)
#else
  __STAT_MEMBERS()
#endif
};

#ifdef __USE_LARGEFILE64
struct stat64 {
  __STAT_MEMBERS(64)
};
#endif

#define _STATBUF_ST_BLKSIZE
#define _STATBUF_ST_NSEC
#define _STATBUF_ST_RDEV
#endif
