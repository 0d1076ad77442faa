#include "motion/crossfade.h"

#include "base/data.h"
#include "base/maths.h"
#include "motion/parameter.h"

#define NEGLIGIBLE 1e-4

typedef struct {
  gpointer item;
  MienSwing swing;
  double entered_at;
} Entry;

static Entry *
entry_at(const MienCrossfade *fade, guint index)
{
  return &g_array_index(fade->entries, Entry, index);
}

static void
remove_entry(MienCrossfade *fade, guint index)
{
  if (fade->unref)
    fade->unref(entry_at(fade, index)->item);
  g_array_remove_index(fade->entries, index);
}

void
mien_crossfade_init(MienCrossfade *fade, GBoxedCopyFunc ref, GDestroyNotify unref)
{
  *fade = (MienCrossfade){ .ref = ref, .unref = unref };
}

void
mien_crossfade_init_for_entries(MienCrossfade *fade)
{
  mien_crossfade_init(fade, (GBoxedCopyFunc)mien_entry_ref, (GDestroyNotify)mien_entry_unref);
}

void
mien_crossfade_clear(MienCrossfade *fade)
{
  if (!fade->entries && fade->chosen && fade->unref)
    fade->unref((gpointer)fade->chosen);
  while (fade->entries && fade->entries->len > 0)
    remove_entry(fade, fade->entries->len - 1);
  g_clear_pointer(&fade->entries, g_array_unref);
  fade->chosen = NULL;
}

/* Advances every spring to now, and aims them all at 0. Moves `wanted`'s entry out, if it has
 * one. */
static void
release_all(MienCrossfade *fade, double now, Entry *wanted)
{
  MienSpringStep step = mien_spring_step(mien_pace_spring(MIEN_PACE_EVEN), now - fade->changed_at);
  guint chosen = fade->entries->len - 1;

  for (guint i = fade->entries->len; i-- > 0;) {
    Entry *entry = entry_at(fade, i);

    entry->swing = mien_spring_apply(&step, entry->swing);
    entry->swing.offset += i == chosen;
    if (fabs(entry->swing.offset) + fabs(entry->swing.velocity) < NEGLIGIBLE) {
      remove_entry(fade, i);
    } else if (entry->item == wanted->item) {
      *wanted = *entry;
      remove_entry(fade, i);
    }
  }
}

void
mien_crossfade_choose(MienCrossfade *fade, gconstpointer item, double now, gboolean snap)
{
  if (!snap && fade->chosen == item)
    return;

  Entry wanted = { fade->ref ? fade->ref((gpointer)item) : (gpointer)item, { 0, 0 }, now };
  if (snap) {
    mien_crossfade_clear(fade);
  } else {
    if (!fade->entries)
      fade->entries = g_array_append_vals(
          g_array_new(FALSE, FALSE, sizeof(Entry)),
          &(Entry){ (gpointer)fade->chosen, { 0, 0 }, fade->chosen_entered_at }, 1);
    release_all(fade, now, &wanted);
    wanted.swing.offset -= 1;
    g_array_append_val(fade->entries, wanted);
  }
  fade->chosen = wanted.item;
  fade->chosen_entered_at = wanted.entered_at;
  fade->changed_at = now;
  fade->seconds = snap ? -HUGE_VAL : mien_spring_duration(mien_pace_spring(MIEN_PACE_EVEN));
}

MienShare
mien_crossfade_share_in_change(const MienCrossfade *fade, guint index, double now)
{
  const Entry *entry = entry_at(fade, index);
  MienSpringStep step = mien_spring_step(mien_pace_spring(MIEN_PACE_EVEN), now - fade->changed_at);
  double weight = (index + 1 == fade->entries->len) + mien_spring_apply(&step, entry->swing).offset;

  return (MienShare){ entry->item, mien_clamp(weight, 0, 1), now - entry->entered_at };
}

MienShare
mien_crossfade_heaviest(const MienCrossfade *fade, double now)
{
  MienShare heaviest = mien_crossfade_share(fade, 0, now);

  for (guint i = 1; i < mien_crossfade_count(fade, now); i++) {
    MienShare share = mien_crossfade_share(fade, i, now);

    if (share.weight > heaviest.weight)
      heaviest = share;
  }
  return heaviest;
}

double
mien_crossfade_total(const MienCrossfade *fade, double now)
{
  double total = 0;

  for (guint i = 0; i < mien_crossfade_count(fade, now); i++)
    total += mien_crossfade_share(fade, i, now).weight;
  return total;
}
