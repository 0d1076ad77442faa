/* Vectors with a pixel or a number in each lane, so that a kernel is written once.
 *
 * Whoever includes this defines LANES, and INLINE for its processor. */
#pragma once

#include <glib.h>
#include <math.h>
#include <string.h>

typedef guint32 Vector __attribute__((vector_size(4 * LANES)));
typedef gint32 Words __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef guint16 Halves __attribute__((vector_size(4 * LANES)));
typedef guint8 Bytes __attribute__((vector_size(4 * LANES)));

INLINE Vector
load(const void *words)
{
  Vector vector;

  memcpy(&vector, words, sizeof vector);
  return vector;
}

INLINE void
store(void *words, Vector vector)
{
  memcpy(words, &vector, sizeof vector);
}

INLINE Vector
everywhere(guint32 word)
{
  return (Vector){ 0 } + word;
}

INLINE Words
lane_numbers(void)
{
  static const gint32 numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7 };

  return (Words)load(numbers);
}

INLINE Floats
to_floats(Words words)
{
  return __builtin_convertvector(words, Floats);
}

INLINE Vector
round_down(Floats floats)
{
  return (Vector) __builtin_convertvector(floats, Words);
}

INLINE Floats
all(float value)
{
  return (Floats){ 0 } + value;
}

INLINE Floats
choose(Words condition, Floats yes, Floats no)
{
  return (Floats)((condition & (Words)yes) | (~condition & (Words)no));
}

INLINE Floats
lesser(Floats a, Floats b)
{
  for (int i = 0; i < LANES; i++)
    a[i] = MIN(a[i], b[i]);
  return a;
}

INLINE Floats
greater(Floats a, Floats b)
{
  for (int i = 0; i < LANES; i++)
    a[i] = MAX(a[i], b[i]);
  return a;
}

INLINE Floats
square_root(Floats value)
{
  for (int i = 0; i < LANES; i++)
    value[i] = sqrtf(value[i]);
  return value;
}

INLINE Vector
look_up(const guint32 *table, Vector indices)
{
  Vector words = { 0 };

#pragma GCC unroll 8
  for (int i = 0; i < LANES; i++)
    words[i] = table[indices[i]];
  return words;
}
