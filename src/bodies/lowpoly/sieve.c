#include "bodies/lowpoly/sieve.h"

#include <string.h>

#define STEPS 128

/* Each side is measured from the opposite one of the whole, so that all five work alike. */
enum {
  LEFT,
  RIGHT,
  BOTTOM,
  TOP,
  NEAR,
  SIDE_COUNT
};

typedef struct {
  guint8 own[SIDE_COUNT];
  guint8 limits[SIDE_COUNT]; /* the last step at which another box's side lets it hide this one */
} Steps;

struct MienSieve {
  guint words; /* in a set */
  Steps *steps;
  guint64
      *sets; /* for each side and step, the boxes whose side is at that step or an earlier one */
};

MienSieve *
mien_sieve_new(guint most_boxes)
{
  MienSieve *sieve = g_new0(MienSieve, 1);

  sieve->steps = g_new(Steps, most_boxes);
  sieve->sets = g_new(guint64, (gsize)SIDE_COUNT * STEPS * (most_boxes / 64 + 1));
  return sieve;
}

void
mien_sieve_free(MienSieve *sieve)
{
  g_free(sieve->steps);
  g_free(sieve->sets);
  g_free(sieve);
}

static inline guint64 *
set_at(const MienSieve *sieve, guint side, guint step)
{
  return sieve->sets + (gsize)(side * STEPS + step) * sieve->words;
}

static inline guint8
step_of(double distance, double per_unit)
{
  return (guint8)mien_clamp(distance * per_unit, 0, STEPS - 1);
}

static Steps
measure(const MienBounds *box, const MienBounds *all, MienVector per_unit)
{
  const guint8 last = STEPS - 1;
  guint8 left = step_of(box->low.x - all->low.x, per_unit.x);
  guint8 right = step_of(box->high.x - all->low.x, per_unit.x);
  guint8 bottom = step_of(box->low.y - all->low.y, per_unit.y);
  guint8 top = step_of(box->high.y - all->low.y, per_unit.y);

  return (Steps){
    { left, last - right, bottom, last - top, step_of(all->high.z - box->high.z, per_unit.z) },
    { right, last - left, top, last - bottom, step_of(all->high.z - box->low.z, per_unit.z) },
  };
}

void
mien_sieve_fill(MienSieve *sieve, const MienBounds *boxes, guint count)
{
  MienBounds all = MIEN_BOUNDS_EMPTY;

  for (guint i = 0; i < count; i++) {
    mien_bounds_add(&all, boxes[i].low);
    mien_bounds_add(&all, boxes[i].high);
  }

  MienVector size = mien_bounds_size(all);
  MienVector per_unit = { STEPS / fmax(size.x, 1e-9), STEPS / fmax(size.y, 1e-9),
                          STEPS / fmax(size.z, 1e-9) };
  guint words = sieve->words = count / 64 + 1;

  memset(sieve->sets, 0, sizeof(guint64) * SIDE_COUNT * STEPS * words);
  for (guint i = 0; i < count; i++) {
    sieve->steps[i] = measure(&boxes[i], &all, per_unit);
    for (guint side = 0; side < SIDE_COUNT; side++)
      set_at(sieve, side, sieve->steps[i].own[side])[i / 64] |= (guint64)1 << i % 64;
  }
  for (guint side = 0; side < SIDE_COUNT; side++) {
    guint64 *sets = set_at(sieve, side, 0);

    for (guint i = words; i < STEPS * words; i++)
      sets[i] |= sets[i - words];
  }
}

guint
mien_sieve_find(const MienSieve *sieve, guint box, guint *found)
{
  const guint64 *sets[SIDE_COUNT];
  guint count = 0;

  for (guint side = 0; side < SIDE_COUNT; side++)
    sets[side] = set_at(sieve, side, sieve->steps[box].limits[side]);
  for (guint i = 0; i < sieve->words; i++) {
    guint64 bits = sets[LEFT][i] & sets[RIGHT][i] & sets[BOTTOM][i] & sets[TOP][i] & sets[NEAR][i];

    for (; bits != 0; bits &= bits - 1)
      found[count++] = 64 * i + (guint)__builtin_ctzll(bits);
  }
  return count;
}
