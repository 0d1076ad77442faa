/* Tests that pass unless a sanitizer stops them. test_sanitizers.py runs them one at a time. */
#include <criterion/criterion.h>
#include <glib.h>
#include <limits.h>

/* Volatile, so that the compiler neither sees the faults nor removes them. */
static char *volatile block;
static volatile int number;

Test(canary, sound)
{
  block = g_malloc0(8);
  number = block[7] == 0;
  g_free(block);
}

Test(canary, leak)
{
  /* Several, as a stale register may still point to one. */
  for (int i = 0; i < 8; i++)
    block = g_malloc0(8);
}

Test(canary, overflow)
{
  block = g_malloc0(8);
  number = block[8] == 0;
  g_free(block);
}

Test(canary, undefined)
{
  number = INT_MAX;
  number = number + 1;
}
