#include "measure.h"

#include <stdlib.h>
#include <time.h>

double
processor_microseconds(void)
{
  struct timespec time;

  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static int
compare_numbers(const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double
median(double *values, gsize count)
{
  qsort(values, count, sizeof *values, compare_numbers);
  return values[count / 2];
}
