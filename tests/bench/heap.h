/* This needs glibc 2.33. */
#pragma once

#include <malloc.h>

/* That are in use. */
static inline double
heap_bytes(void)
{
  struct mallinfo2 heap = mallinfo2();

  return (double)(heap.uordblks + heap.hblkhd);
}

static inline double
heap_megabytes(void)
{
  return heap_bytes() / 1e6;
}
