/* Weights on springs for a choice among things that are not numbers, such as shapes.
 *
 * The chosen thing's weight goes to 1 and every other to 0. However often the choice changes,
 * each weight keeps its value and its velocity, and they add up to 1. */
#pragma once

#include <glib-object.h>

#include "base/spring.h"

typedef struct {
  GArray *entries;      /* the chosen one is last; NULL from a snap until a change */
  gconstpointer chosen; /* which holds its reference while there are no entries */
  double chosen_entered_at;
  double changed_at;
  double seconds; /* that a change takes */
  GBoxedCopyFunc ref;
  GDestroyNotify unref;
} MienCrossfade;

typedef struct {
  gconstpointer item; /* NULL is a choice too */
  double weight;
  double age; /* seconds since it came in */
} MienShare;

/* `ref` and `unref` are for items that do not last for ever. Choose before reading. */
void mien_crossfade_init(MienCrossfade *fade, GBoxedCopyFunc ref, GDestroyNotify unref);
/* For the entries of a table. */
void mien_crossfade_init_for_entries(MienCrossfade *fade);
void mien_crossfade_clear(MienCrossfade *fade);

/* Times are in seconds. With `snap`, the item is there at once and alone. */
void mien_crossfade_choose(MienCrossfade *fade, gconstpointer item, double now, gboolean snap);

/* How many things show: 1 at rest. */
static inline guint
mien_crossfade_count(const MienCrossfade *fade, double now)
{
  return now - fade->changed_at < fade->seconds ? fade->entries->len : 1;
}

/* Only while more than one shows. */
MienShare mien_crossfade_share_in_change(const MienCrossfade *fade, guint index, double now);

static inline MienShare
mien_crossfade_share(const MienCrossfade *fade, guint index, double now)
{
  if (G_UNLIKELY(mien_crossfade_count(fade, now) > 1))
    return mien_crossfade_share_in_change(fade, index, now);
  return (MienShare){ fade->chosen, 1, now - fade->chosen_entered_at };
}

MienShare mien_crossfade_heaviest(const MienCrossfade *fade, double now);
/* Weights add up to 1 but for rounding and clamping. Dividing by this evens that out. */
double mien_crossfade_total(const MienCrossfade *fade, double now);
