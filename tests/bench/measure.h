/* What the benchmarks share. */
#pragma once

#include <glib.h>

/* The processor time that this process has used, which other programs disturb least. */
double processor_microseconds(void);
/* The same of the children that it has waited for. */
double children_milliseconds(void);

/* Sorts the values. */
double median(double *values, gsize count);
