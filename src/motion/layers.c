#include "motion/layers.h"

#include "base/hash.h"

/* A loop that ends away from its start gets this long to go back. */
#define LAP_RETURN_SECONDS 0.4
/* Eyes that move less than this only narrow, and do not blink. */
#define LEAST_BLINK 0.5F

#define FLAVOR_CHANCE 0.55
/* A playback that is replaced fades out over at least this long, whatever its own fade. */
#define QUICKEST_EXIT 0.15
/* A shorter lap would only flicker. */
#define SHORTEST_LAP 0.05

/* When something plays, in seconds on the mixer's clock. */
typedef struct {
  double start;
  double end;      /* infinity while it lasts */
  gboolean is_cut; /* it starts with no fade, as in a still */
} Span;

/* A clip whose curves have been matched to the body's parameters. */
typedef struct {
  MienClip *clip;
  int *indices;    /* reference-counted: for each curve, its parameter or -1 */
  gboolean blinks; /* it has blinks of its own */
} ClipBinding;

typedef struct {
  MienTrack track;
  Span span;
  double exit; /* the length of its fade out, once it has been replaced */
  gboolean loops, is_paused;
  double tempo;
  double still_time;
  guint32 seed;
  ClipBinding *clips; /* and then the flavors */
  guint clip_count, flavor_count;
  MienExpression *expression;
  int *indices; /* for each of the expression's modifiers, its parameter or -1 */
  double fade_in, fade_out;
} Entry;

struct MienLayers {
  const MienBody *body;
  MienGroup eyes, lips; /* what the EyeBlink and LipSync curves drive */
  GArray *entries;      /* of Entry, by track, and oldest first in each */
  double *before;       /* scratch for one entry */
};

static Entry *
entry_at(const MienLayers *layers, guint index)
{
  return &g_array_index(layers->entries, Entry, index);
}

static double
ease(double seconds, double fade)
{
  if (fade <= 0)
    return seconds >= 0;
  return 0.5 - 0.5 * cos(G_PI * mien_clamp(seconds / fade, 0, 1));
}

/* How much of something shows at a time, between its fades. */
static double
span_weight(Span span, double fade_in, double fade_out, double now)
{
  if (now >= span.end)
    return 0;
  return ease(now - span.start, span.is_cut ? 0 : fade_in) * ease(span.end - now, fade_out);
}

static int
match(const MienBody *body, const char *id)
{
  return mien_parameter_match(body->parameters, body->parameter_count, id);
}

static const MienCurve *
curve_at(const MienClip *clip, guint index)
{
  return &g_array_index(clip->curves, MienCurve, index);
}

static gboolean
opens_and_shuts(const MienCurve *curve)
{
  float least = G_MAXFLOAT;
  float most = -G_MAXFLOAT;

  for (guint i = 0; i < curve->keys->len; i++) {
    least = MIN(least, g_array_index(curve->keys, MienKey, i).value);
    most = MAX(most, g_array_index(curve->keys, MienKey, i).value);
  }
  return most - least > LEAST_BLINK;
}

static ClipBinding
bind_clip(const MienLayers *layers, MienClip *clip)
{
  const MienBody *body = layers->body;
  ClipBinding binding = { clip, g_rc_box_alloc((clip->curves->len + 1) * sizeof(int)), FALSE };

  for (guint i = 0; i < clip->curves->len; i++) {
    const MienCurve *curve = curve_at(clip, i);

    if (curve->target == MIEN_TARGET_SWITCH)
      binding.indices[i] = mien_parameter_find(body->parameters, body->parameter_count, curve->id);
    else
      binding.indices[i] = curve->target == MIEN_TARGET_PARAMETER ? match(body, curve->id) : -1;
    if (curve->target == MIEN_TARGET_EYE_BLINK || mien_group_has(&layers->eyes, binding.indices[i]))
      binding.blinks |= opens_and_shuts(curve);
  }
  return binding;
}

static void
store(const MienBody *body, int index, double value, double *values)
{
  values[index] = mien_parameter_confine(&body->parameters[index], value);
}

static double
value_at(const MienClip *clip, const MienCurve *curve, double time, gboolean loops, double range)
{
  if (!loops || clip->duration <= 0)
    return mien_clip_value(clip, curve, time, range);

  double lap = fmod(time, clip->duration);
  if (curve->target == MIEN_TARGET_SWITCH)
    return mien_clip_value(clip, curve, lap, range);

  double seconds = fmin(LAP_RETURN_SECONDS, clip->duration);
  double gap =
      mien_clip_value(clip, curve, 0, range) - mien_clip_value(clip, curve, clip->duration, range);
  return mien_clip_value(clip, curve, lap, range) +
         gap * ease(lap - (clip->duration - seconds), seconds);
}

/* Blinks scale whatever the eyes are doing, and lip sync adds to the mouth. */
static void
apply_to_group(const MienLayers *layers, MienTarget target, double value, double weight,
               double *values)
{
  const MienGroup *group = target == MIEN_TARGET_EYE_BLINK ? &layers->eyes : &layers->lips;

  for (guint i = 0; i < group->count; i++) {
    double before = values[group->at[i]];

    store(layers->body, group->at[i],
          target == MIEN_TARGET_EYE_BLINK ? before * mien_lerp(1, value, weight)
                                          : before + value * weight,
          values);
  }
}

static double
weight_of(const MienClip *clip, const MienCurve *curve, Span span, double tempo, double now)
{
  if (curve->target == MIEN_TARGET_SWITCH)
    return span_weight(span, 0, 0, now);
  return span_weight(span, (curve->fade_in < 0 ? clip->fade_in : curve->fade_in) / tempo,
                     (curve->fade_out < 0 ? clip->fade_out : curve->fade_out) / tempo, now);
}

/* The clip runs `tempo` times as fast, and so do its fades. A loop eases back to its first pose at
 * the end of each lap. */
static void
apply_clip(const MienLayers *layers, const ClipBinding *binding, Span span, double tempo,
           gboolean loops, double now, double *values)
{
  const MienClip *clip = binding->clip;
  double time = (now - span.start) * tempo;

  for (guint i = 0; i < clip->curves->len; i++) {
    const MienCurve *curve = curve_at(clip, i);
    int index = binding->indices[i];

    if (index < 0)
      continue;

    const MienParameter *parameter = &layers->body->parameters[index];
    double value = value_at(clip, curve, time, loops, parameter->max - parameter->min);
    store(layers->body, index,
          mien_lerp(values[index], value, weight_of(clip, curve, span, tempo, now)), values);
  }

  /* Group curves apply after parameter curves. */
  for (guint i = 0; i < clip->curves->len; i++) {
    const MienCurve *curve = curve_at(clip, i);

    if (curve->target == MIEN_TARGET_EYE_BLINK || curve->target == MIEN_TARGET_LIP_SYNC)
      apply_to_group(layers, curve->target, value_at(clip, curve, time, loops, 1),
                     weight_of(clip, curve, span, tempo, now), values);
  }
}

static void
apply_expression(const MienBody *body, const Entry *entry, double weight, double *values)
{
  for (guint i = 0; i < entry->expression->modifiers->len; i++) {
    const MienModifier *modifier = &g_array_index(entry->expression->modifiers, MienModifier, i);
    int index = entry->indices[i];

    if (index >= 0)
      store(body, index, mien_modifier_apply(modifier, values[index], weight), values);
  }
}

static void
entry_clear(gpointer data)
{
  Entry *entry = data;

  for (guint i = 0; i < entry->clip_count + entry->flavor_count; i++) {
    mien_clip_unref(entry->clips[i].clip);
    g_rc_box_release(entry->clips[i].indices);
  }
  g_free(entry->clips);
  g_clear_pointer(&entry->expression, mien_expression_unref);
  g_free(entry->indices);
}

MienLayers *
mien_layers_new(const MienBody *body)
{
  MienLayers *layers = g_new0(MienLayers, 1);

  layers->body = body;
  layers->before = g_new(double, body->parameter_count);
  layers->eyes = mien_parameters_that_blink(body->parameters, body->parameter_count);
  layers->lips = mien_parameters_that_talk(body->parameters, body->parameter_count);
  layers->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(layers->entries, entry_clear);
  return layers;
}

void
mien_layers_free(MienLayers *layers)
{
  g_array_unref(layers->entries);
  mien_group_clear(&layers->eyes);
  mien_group_clear(&layers->lips);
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
bind_clips(const MienLayers *layers, const MienPlayback *playback, ClipBinding *binding)
{
  g_autoptr(GHashTable) by_curves = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < playback->clip_count + playback->flavor_count; i++) {
    MienClip *clip =
        i < playback->clip_count ? playback->clips[i] : playback->flavors[i - playback->clip_count];
    const ClipBinding *same = g_hash_table_lookup(by_curves, clip->curves);

    binding[i] = same ? (ClipBinding){ clip, g_rc_box_acquire(same->indices), same->blinks }
                      : bind_clip(layers, clip);
    mien_clip_ref(clip);
    g_hash_table_insert(by_curves, clip->curves, &binding[i]);
  }
}

static Entry
entry_new(const MienLayers *layers, MienTrack track, const MienPlayback *playback, double now,
          gboolean is_cut)
{
  Entry entry = {
    .track = track,
    .span = { now, HUGE_VAL, is_cut },
    .loops = playback->loops,
    .is_paused = playback->is_paused,
    .tempo = playback->tempo > 0 ? playback->tempo : 1,
    .still_time = playback->still_time,
    .seed = playback->seed,
    .clips = g_new(ClipBinding, playback->clip_count + playback->flavor_count),
    .clip_count = playback->clip_count,
    .flavor_count = playback->flavor_count,
    .fade_in = playback->is_paused ? playback->clips[0]->fade_in : playback->fade_in,
    .fade_out = playback->clip_count > 0 ? playback->clips[0]->fade_out : playback->fade_out,
  };

  bind_clips(layers, playback, entry.clips);
  if (playback->expression) {
    const GArray *modifiers = playback->expression->modifiers;

    entry.expression = mien_expression_ref(playback->expression);
    entry.indices = g_new(int, modifiers->len);
    for (guint i = 0; i < modifiers->len; i++)
      entry.indices[i] = match(layers->body, g_array_index(modifiers, MienModifier, i).id);
  }
  return entry;
}

static gboolean
is_held(const Entry *entry, double now)
{
  return isinf(entry->span.end) && !is_over(entry, now);
}

void
mien_layers_play(MienLayers *layers, MienTrack track, const MienPlayback *playback, double now,
                 gboolean cut)
{
  guint index = 0;

  while (index < layers->entries->len && entry_at(layers, index)->track <= track) {
    Entry *entry = entry_at(layers, index++);

    if (entry->track != track)
      continue;
    /* One that starts now has not shown yet. Dropping it keeps a burst of requests from piling up.
     */
    if (cut || is_over(entry, now) || (entry->span.start == now && !entry->span.is_cut)) {
      g_array_remove_index(layers->entries, --index);
    } else if (is_held(entry, now)) {
      entry->exit = fmax(entry->fade_out / entry->tempo, QUICKEST_EXIT);
      entry->span.end = now + entry->exit;
    }
  }

  if (playback) {
    Entry entry = entry_new(layers, track, playback, now, cut && track != MIEN_TRACK_GESTURE);

    g_array_insert_val(layers->entries, index, entry);
  }
}

void
mien_layers_settle(MienLayers *layers, double now)
{
  for (guint i = layers->entries->len; i-- > 0;) {
    Entry *entry = entry_at(layers, i);

    if (!is_held(entry, now))
      g_array_remove_index(layers->entries, i);
    else if (entry->track != MIEN_TRACK_GESTURE)
      entry->span = (Span){ now, HUGE_VAL, TRUE };
  }
}

/* Time is cut into slots of whole laps, each with room for one lap alone and then any flavor. */
static void
apply_flavor(const MienLayers *layers, const Entry *entry, double now, double *values)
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
  apply_clip(layers, &entry->clips[flavor],
             (Span){ start, start + length_of(entry, flavor), FALSE }, entry->tempo, FALSE, now,
             values);
}

static void
apply_clips(const MienLayers *layers, const Entry *entry, double now, double *values)
{
  Span span = { entry->span.start, HUGE_VAL, entry->span.is_cut };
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
  apply_clip(layers, &entry->clips[clip], span, entry->tempo, is_one_loop, now, values);
  if (entry->flavor_count > 0)
    apply_flavor(layers, entry, now, values);
}

static void
apply_entry(const MienLayers *layers, const Entry *entry, double now, double *values)
{
  const MienBody *body = layers->body;
  double weight =
      span_weight((Span){ entry->span.start, entry->span.end, TRUE }, 0, entry->exit, now);

  if (entry->expression) {
    apply_expression(body, entry, span_weight(entry->span, entry->fade_in, entry->exit, now),
                     values);
    return;
  }

  /* A playback fades out as a whole, on top of the fades of its clips and curves. */
  for (guint i = 0; i < body->parameter_count; i++)
    layers->before[i] = values[i];
  if (entry->is_paused) {
    apply_clip(layers, &entry->clips[0], (Span){ 0, HUGE_VAL, TRUE }, 1, TRUE, entry->still_time,
               values);
    weight = span_weight(entry->span, entry->fade_in, entry->exit, now);
  } else {
    apply_clips(layers, entry, now, values);
  }
  for (guint i = 0; i < body->parameter_count && weight < 1; i++)
    values[i] = mien_lerp(layers->before[i], values[i], weight);
}

void
mien_layers_apply(const MienLayers *layers, double now, gboolean is_still, double *values)
{
  for (guint i = 0; i < layers->entries->len; i++) {
    const Entry *entry = entry_at(layers, i);

    if (is_still)
      apply_entry(layers, entry, entry->span.start + entry->still_time / entry->tempo, values);
    else if (!is_over(entry, now))
      apply_entry(layers, entry, now, values);
  }
}

gboolean
mien_layers_are_moving(const MienLayers *layers, double now)
{
  for (guint i = 0; i < layers->entries->len; i++) {
    const Entry *entry = entry_at(layers, i);
    gboolean is_arriving = !entry->span.is_cut && now < entry->span.start + entry->fade_in;

    if (!is_over(entry, now) && (runs_clips(entry) || is_arriving || !is_held(entry, now)))
      return TRUE;
  }
  return FALSE;
}

gboolean
mien_layers_blink(const MienLayers *layers, double now)
{
  for (guint i = 0; i < layers->entries->len; i++) {
    const Entry *entry = entry_at(layers, i);

    if (runs_clips(entry) && entry->clips[0].blinks && is_held(entry, now))
      return TRUE;
  }
  return FALSE;
}

guint
mien_layers_count_held(const MienLayers *layers, MienTrack track, double now)
{
  guint count = 0;

  for (guint i = 0; i < layers->entries->len; i++)
    count += (guint)(entry_at(layers, i)->track == track && is_held(entry_at(layers, i), now));
  return count;
}
