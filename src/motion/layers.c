#include "motion/layers.h"

#include "base/hash.h"

#define FLAVOR_CHANCE 0.55
/* What is given up leaves no faster than this, whatever its own fade. */
#define QUICKEST_EXIT 0.15
/* A shorter lap would only flicker. */
#define SHORTEST_LAP 0.05

typedef struct {
  MienSpan span;
  double exit; /* how long before the end of its span it began to leave, if it was given up */
  gboolean loops, is_paused;
  double tempo;
  guint32 seed;
  MienBoundClip *clips; /* and then the flavors */
  guint clip_count, flavor_count;
  MienBoundExpression expression;
  double fade_in, fade_out;
} Entry;

struct MienLayers {
  const MienBody *body;
  GArray *tracks[MIEN_TRACK_COUNT]; /* of Entry, oldest first */
  double *before;                   /* scratch for one entry */
};

static void
entry_clear(gpointer data)
{
  Entry *entry = data;

  for (guint i = 0; i < entry->clip_count + entry->flavor_count; i++)
    mien_bound_clip_clear(&entry->clips[i]);
  g_free(entry->clips);
  mien_bound_expression_clear(&entry->expression);
}

MienLayers *
mien_layers_new(const MienBody *body)
{
  MienLayers *layers = g_new0(MienLayers, 1);

  layers->body = body;
  layers->before = g_new(double, body->parameter_count);
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    layers->tracks[track] = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(layers->tracks[track], entry_clear);
  }
  return layers;
}

void
mien_layers_free(MienLayers *layers)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++)
    g_array_unref(layers->tracks[track]);
  g_free(layers->before);
  g_free(layers);
}

static double
length_of(const Entry *entry, guint clip)
{
  return fmax(entry->clips[clip].clip->duration / entry->tempo, SHORTEST_LAP);
}

static double
lap_of(const Entry *entry)
{
  double lap = 0;

  for (guint i = 0; i < entry->clip_count; i++)
    lap += length_of(entry, i);
  return lap;
}

static gboolean
is_over(const Entry *entry, double now)
{
  return now >= entry->span.end ||
         (entry->clip_count > 0 && !entry->loops && now >= entry->span.start + lap_of(entry));
}

static gboolean
runs_clips(const Entry *entry)
{
  return entry->clip_count > 0 && !entry->is_paused;
}

/* A file may be listed any number of times, and is matched to the body once. */
static void
bind_clips(const MienBody *body, const MienPlayback *take, MienBoundClip *bound)
{
  g_autoptr(GHashTable) by_curves = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < take->clip_count + take->flavor_count; i++) {
    MienClip *clip = i < take->clip_count ? take->clips[i] : take->flavors[i - take->clip_count];
    const MienBoundClip *same = g_hash_table_lookup(by_curves, clip->curves);

    bound[i] = same ? mien_bound_clip_new_like(clip, same) : mien_bound_clip_new(clip, body);
    g_hash_table_insert(by_curves, clip->curves, &bound[i]);
  }
}

static Entry
entry_new(const MienBody *body, const MienPlayback *take, double now, gboolean is_cut)
{
  Entry entry = {
    .span = { now, HUGE_VAL, is_cut },
    .loops = take->loops,
    .is_paused = take->is_paused,
    .tempo = take->tempo > 0 ? take->tempo : 1,
    .seed = take->seed,
    .clips = g_new(MienBoundClip, take->clip_count + take->flavor_count),
    .clip_count = take->clip_count,
    .flavor_count = take->flavor_count,
    .fade_in = take->is_paused ? take->clips[0]->fade_in : take->fade_in,
    .fade_out = take->clip_count > 0 ? take->clips[0]->fade_out : take->fade_out,
  };

  bind_clips(body, take, entry.clips);
  if (take->expression)
    entry.expression = mien_bound_expression_new(take->expression, body);
  return entry;
}

static gboolean
is_held(const Entry *entry, double now)
{
  return isinf(entry->span.end) && !is_over(entry, now);
}

void
mien_layers_play(MienLayers *layers, MienTrack track, const MienPlayback *take, double now,
                 gboolean cut)
{
  GArray *entries = layers->tracks[track];

  for (guint i = entries->len; i-- > 0;) {
    Entry *entry = &g_array_index(entries, Entry, i);

    /* One that starts now has not shown yet, so a flood of requests leaves no pile. */
    if (cut || is_over(entry, now) || (entry->span.start == now && !entry->span.is_cut)) {
      g_array_remove_index(entries, i);
    } else if (is_held(entry, now)) {
      entry->exit = fmax(entry->fade_out / entry->tempo, QUICKEST_EXIT);
      entry->span.end = now + entry->exit;
    }
  }

  if (take) {
    Entry entry = entry_new(layers->body, take, now, cut && track != MIEN_TRACK_GESTURE);

    g_array_append_val(entries, entry);
  }
}

void
mien_layers_settle(MienLayers *layers, double now)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    GArray *entries = layers->tracks[track];

    for (guint i = entries->len; i-- > 0;) {
      Entry *entry = &g_array_index(entries, Entry, i);

      if (!is_held(entry, now))
        g_array_remove_index(entries, i);
      else if (track != MIEN_TRACK_GESTURE)
        entry->span = (MienSpan){ now, HUGE_VAL, TRUE };
    }
  }
}

/* Time is cut into slots of whole laps, each with room for one lap alone and then any flavor. */
static void
apply_flavor(const Entry *entry, const MienBody *body, double now, double *values)
{
  double lap = lap_of(entry);
  double longest = 0;

  for (guint i = 0; i < entry->flavor_count; i++)
    longest = fmax(longest, length_of(entry, entry->clip_count + i));

  double slot_length = lap * (1 + ceil(longest / lap));
  double slot = floor((now - entry->span.start) / slot_length);
  double draw = mien_hash_unit(entry->seed, (gint64)slot) / FLAVOR_CHANCE;
  if (draw >= 1)
    return;

  guint flavor = entry->clip_count + (guint)(draw * entry->flavor_count);
  double start = entry->span.start + slot * slot_length + lap;
  mien_bound_clip_apply(&entry->clips[flavor], body,
                        (MienSpan){ start, start + length_of(entry, flavor), FALSE }, entry->tempo,
                        FALSE, now, values);
}

static void
apply_clips(const Entry *entry, const MienBody *body, double now, double *values)
{
  MienSpan span = { entry->span.start, HUGE_VAL, entry->span.is_cut };
  gboolean is_one_loop = entry->loops && entry->clip_count == 1;
  guint clip = 0;

  if (!is_one_loop) {
    double laps = entry->loops ? floor((now - span.start) / lap_of(entry)) : 0;

    span.start += laps * lap_of(entry);
    while (clip + 1 < entry->clip_count && now >= span.start + length_of(entry, clip))
      span.start += length_of(entry, clip++);
    span.end = span.start + length_of(entry, clip);
    span.is_cut = span.is_cut && laps == 0 && clip == 0;
  }
  mien_bound_clip_apply(&entry->clips[clip], body, span, entry->tempo, is_one_loop, now, values);
  if (entry->flavor_count > 0)
    apply_flavor(entry, body, now, values);
}

static void
apply_entry(const MienLayers *layers, const Entry *entry, double now, double *values)
{
  const MienBody *body = layers->body;
  double staying =
      mien_span_weight((MienSpan){ entry->span.start, entry->span.end, TRUE }, 0, entry->exit, now);

  if (entry->expression.expression) {
    mien_bound_expression_apply(&entry->expression, body,
                                mien_span_weight(entry->span, entry->fade_in, entry->exit, now),
                                values);
    return;
  }

  /* Leaving fades all of a take at once, whatever fades its clips and curves are in. */
  for (guint i = 0; i < body->parameter_count; i++)
    layers->before[i] = values[i];
  if (entry->is_paused) {
    mien_bound_clip_apply(&entry->clips[0], body, (MienSpan){ now, HUGE_VAL, TRUE }, entry->tempo,
                          TRUE, now, values);
    staying = mien_span_weight(entry->span, entry->fade_in, entry->exit, now);
  } else {
    apply_clips(entry, body, now, values);
  }
  for (guint i = 0; i < body->parameter_count && staying < 1; i++)
    values[i] = mien_lerp(layers->before[i], values[i], staying);
}

static double
time_of_still(const MienLayers *layers, const Entry *entry)
{
  if (entry->clip_count == 0 || entry->loops)
    return entry->span.start;
  return entry->span.start +
         mien_bound_clip_telling_time(&entry->clips[0], layers->body) / entry->tempo;
}

void
mien_layers_apply(const MienLayers *layers, double now, gboolean is_still, double *values)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    for (guint i = 0; i < layers->tracks[track]->len; i++) {
      const Entry *entry = &g_array_index(layers->tracks[track], Entry, i);

      if (is_still)
        apply_entry(layers, entry, time_of_still(layers, entry), values);
      else if (!is_over(entry, now))
        apply_entry(layers, entry, now, values);
    }
  }
}

gboolean
mien_layers_are_moving(const MienLayers *layers, double now)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    for (guint i = 0; i < layers->tracks[track]->len; i++) {
      const Entry *entry = &g_array_index(layers->tracks[track], Entry, i);
      gboolean is_arriving = !entry->span.is_cut && now < entry->span.start + entry->fade_in;

      if (!is_over(entry, now) && (runs_clips(entry) || is_arriving || !is_held(entry, now)))
        return TRUE;
    }
  }
  return FALSE;
}

gboolean
mien_layers_blink(const MienLayers *layers, double now)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    for (guint i = 0; i < layers->tracks[track]->len; i++) {
      const Entry *entry = &g_array_index(layers->tracks[track], Entry, i);

      if (runs_clips(entry) && entry->clips[0].blinks && is_held(entry, now))
        return TRUE;
    }
  }
  return FALSE;
}

guint
mien_layers_count_held(const MienLayers *layers, MienTrack track, double now)
{
  guint count = 0;

  for (guint i = 0; i < layers->tracks[track]->len; i++)
    count += (guint)is_held(&g_array_index(layers->tracks[track], Entry, i), now);
  return count;
}
