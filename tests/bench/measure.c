#include "measure.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

double
processor_microseconds(void)
{
  struct timespec time;

  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

double
children_milliseconds(void)
{
  struct rusage usage;

  getrusage(RUSAGE_CHILDREN, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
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
