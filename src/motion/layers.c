#include "motion/layers.h"

#include <string.h>

#include "base/hash.h"

/* Eyes that move less than this only narrow, and do not blink. */
#define LEAST_BLINK 0.5F

#define FLAVOR_CHANCE 0.55
/* A playback that is replaced fades out over at least this long, whatever its own fade. */
#define QUICKEST_EXIT 0.15
/* A shorter lap would only flicker. */
#define SHORTEST_LAP 0.05

/* Stands for a parameter's index in an EyeBlink or a LipSync curve. */
#define WHOLE_GROUP (-2)

/* A clip whose curves have been matched to the body's parameters. */
typedef struct {
  MienClip *clip;
  int *indices;    /* reference-counted: for each curve, its parameter, -1 or WHOLE_GROUP */
  gboolean blinks; /* it has blinks of its own */
} ClipBinding;

/* A playback, until the next on its track takes over. One with nothing to play ends the last. */
typedef struct {
  double start;
  gboolean is_cut;
  double arrival; /* the length of its longest fade in */
  double exit;    /* how long it takes to let go of what the next does not drive */
  gboolean loops, is_paused;
  double tempo;
  double still_time;
  guint32 seed;
  ClipBinding *clips; /* and then the flavors */
  guint clip_count, flavor_count;
  MienExpression *expression;
  int *indices; /* for each of the expression's modifiers, its parameter or -1 */
} Entry;

/* What a clip or an expression does to one parameter at one time. */
typedef struct {
  gboolean is_driven;
  double value;
  double in;  /* its weight against what played before it on the track */
  double out; /* the weight of both against what lies under the track */
} Drive;

struct MienLayers {
  const MienBody *body;
  MienWear *wear;
  GArray *tracks[MIEN_TRACK_COUNT]; /* of Entry, oldest first */

  gboolean is_prepared; /* the rest is empty until then */
  MienGroup eyes, lips; /* what the EyeBlink and LipSync curves drive */
  /* Scratch, with one for each parameter. */
  double *under;
  Drive *drives;
};

static Entry *
entry_at(const GArray *track, guint index)
{
  return &g_array_index(track, Entry, index);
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

static float
extent_of(const MienCurve *curve)
{
  float least = G_MAXFLOAT;
  float most = -G_MAXFLOAT;

  for (guint i = 0; i < curve->keys->len; i++) {
    least = MIN(least, g_array_index(curve->keys, MienKey, i).value);
    most = MAX(most, g_array_index(curve->keys, MienKey, i).value);
  }
  return most - least;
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
      binding.indices[i] =
          curve->target == MIEN_TARGET_PARAMETER ? match(body, curve->id) : WHOLE_GROUP;
    if (curve->target == MIEN_TARGET_EYE_BLINK || mien_group_has(&layers->eyes, binding.indices[i]))
      binding.blinks |= extent_of(curve) > LEAST_BLINK;
  }
  return binding;
}

/* Blends the drives into the values, and clears them. What they drive goes straight from its last
 * value to the new one, so that it cannot dip. Of the rest, the share `kept` stays. */
static void
blend(const MienLayers *layers, const double *under, double kept, double *values)
{
  for (guint i = 0; i < layers->body->parameter_count; i++) {
    Drive *drive = &layers->drives[i];

    if (drive->is_driven) {
      double value = mien_lerp(values[i], drive->value, drive->in);

      values[i] = mien_parameter_confine(&layers->body->parameters[i],
                                         mien_lerp(under[i], value, drive->out));
    } else if (kept < 1) {
      values[i] = mien_lerp(under[i], values[i], kept);
    }
    drive->is_driven = FALSE;
  }
}

/* A moment in one playing of a clip. */
typedef struct {
  double time; /* in the clip */
  gboolean loops;
  double since_start, until_end; /* for its fades, in the clip's time; either may be infinite */
} Playhead;

static double
fade_in_of(const MienClip *clip, const MienCurve *curve)
{
  if (curve->target == MIEN_TARGET_SWITCH)
    return 0;
  return curve->fade_in < 0 ? clip->fade_in : curve->fade_in;
}

static double
fade_out_of(const MienClip *clip, const MienCurve *curve)
{
  if (curve->target == MIEN_TARGET_SWITCH)
    return 0;
  return curve->fade_out < 0 ? clip->fade_out : curve->fade_out;
}

static Drive
sample_curve(const MienClip *clip, const MienCurve *curve, const Playhead *head, double range)
{
  /* A clip that the next one follows must be all there by its end. */
  gboolean is_followed = !head->loops && isinf(head->until_end);
  double fade_in = fmin(fade_in_of(clip, curve), is_followed ? clip->duration : HUGE_VAL);

  return (Drive){
    .is_driven = TRUE,
    .value = head->loops ? mien_clip_looped_value(clip, curve, head->time, range)
                         : mien_clip_value(clip, curve, head->time, range),
    .in = mien_fade(head->since_start, fade_in),
    .out = head->until_end > 0 ? mien_fade(head->until_end, fade_out_of(clip, curve)) : 0,
  };
}

/* A blink scales a parameter's own curve, and lip sync adds to it. With none, they stand for it. */
static void
drive_group(const MienLayers *layers, MienTarget target, Drive drive)
{
  const MienGroup *group = target == MIEN_TARGET_EYE_BLINK ? &layers->eyes : &layers->lips;

  for (guint i = 0; i < group->count; i++) {
    Drive *own = &layers->drives[group->at[i]];

    if (!own->is_driven)
      *own = drive;
    else if (target == MIEN_TARGET_EYE_BLINK)
      own->value *= drive.value;
    else
      own->value += drive.value;
  }
}

static void
drive_clip(const MienLayers *layers, const ClipBinding *binding, Playhead head)
{
  const MienClip *clip = binding->clip;

  for (guint i = 0; i < clip->curves->len; i++) {
    int index = binding->indices[i];

    if (index < 0)
      continue;

    const MienParameter *parameter = &layers->body->parameters[index];
    layers->drives[index] =
        sample_curve(clip, curve_at(clip, i), &head, parameter->max - parameter->min);
  }
  for (guint i = 0; i < clip->curves->len; i++) {
    const MienCurve *curve = curve_at(clip, i);

    if (binding->indices[i] == WHOLE_GROUP)
      drive_group(layers, curve->target, sample_curve(clip, curve, &head, 1));
  }
}

/* It modifies what lies under its track, and not what the last expression made of that. */
static void
drive_expression(const MienLayers *layers, const Entry *entry, double now)
{
  double in = mien_fade(now - entry->start, entry->is_cut ? 0 : entry->arrival);
  /* As much of it as is worn has been applied already. */
  double weight = 1 - mien_wear_weight(layers->wear, entry->expression, now);

  for (guint i = 0; i < entry->expression->modifiers->len; i++) {
    const MienModifier *modifier = &g_array_index(entry->expression->modifiers, MienModifier, i);
    int index = entry->indices[i];

    if (index < 0)
      continue;

    Drive *drive = &layers->drives[index];
    double value = drive->is_driven ? drive->value : layers->under[index];
    *drive = (Drive){ TRUE, mien_modifier_apply(modifier, value, weight), in, 1 };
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
  layers->wear = mien_wear_new(body);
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
  mien_group_clear(&layers->eyes);
  mien_group_clear(&layers->lips);
  g_free(layers->under);
  g_free(layers->drives);
  mien_wear_free(layers->wear);
  g_free(layers);
}

MienWear *
mien_layers_wear(MienLayers *layers)
{
  return layers->wear;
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

  if (entry->loops && entry->clip_count == 1)
    return fmax(entry->clips[0].clip->period / entry->tempo, SHORTEST_LAP);
  for (guint i = 0; i < entry->clip_count; i++)
    lap += length_of(entry, i);
  return lap;
}

/* Whether it has something to show, of its own. */
static gboolean
is_held(const Entry *entry, double now)
{
  return entry->expression ||
         (entry->clip_count > 0 && (entry->loops || now < entry->start + lap_of(entry)));
}

/* The entry that a track holds, or NULL. */
static const Entry *
find_held(const GArray *track, double now)
{
  const Entry *last = track->len > 0 ? entry_at(track, track->len - 1) : NULL;

  return last && is_held(last, now) ? last : NULL;
}

/* How many of a track's oldest entries no longer show. */
static guint
count_gone(const GArray *track, double now)
{
  for (guint i = track->len; i-- > 1;) {
    const Entry *next = entry_at(track, i);

    if (now >= next->start + fmax(entry_at(track, i - 1)->exit, next->arrival))
      return i;
  }
  return 0;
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

/* Unbinds the curves that move, and those at rest, which would only hide the body's own pose. The
 * parts all stay as they start, so that of two alternatives only one shows. */
static void
keep_constants(const MienBody *body, const ClipBinding *binding)
{
  for (guint i = 0; i < binding->clip->curves->len; i++) {
    const MienCurve *curve = curve_at(binding->clip, i);
    int index = binding->indices[i];

    if (curve->target == MIEN_TARGET_SWITCH && !g_str_equal(curve->id, MIEN_ID_OPACITY))
      continue;
    if (index < 0 || extent_of(curve) > 0 ||
        g_array_index(curve->keys, MienKey, 0).value == (float)body->parameters[index].initial)
      binding->indices[i] = -1;
  }
}

static double
longest_fade_in(const MienClip *clip)
{
  double longest = 0;

  for (guint i = 0; i < clip->curves->len; i++)
    longest = fmax(longest, fade_in_of(clip, curve_at(clip, i)));
  return longest;
}

static Entry
entry_new(const MienLayers *layers, const MienPlayback *playback, double now, gboolean is_cut)
{
  const MienClip *first = playback->clip_count > 0 ? playback->clips[0] : NULL;
  double tempo = playback->tempo > 0 ? playback->tempo : 1;
  Entry entry = {
    .start = now,
    .is_cut = is_cut,
    .arrival = (first ? longest_fade_in(first) : playback->fade_in) / tempo,
    .exit = fmax((first ? first->fade_out : playback->fade_out) / tempo, QUICKEST_EXIT),
    .loops = playback->loops,
    .is_paused = playback->is_paused,
    .tempo = tempo,
    .still_time = playback->still_time,
    .seed = playback->seed,
    .clips = g_new(ClipBinding, playback->clip_count + playback->flavor_count),
    .clip_count = playback->clip_count,
    .flavor_count = playback->flavor_count,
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

static void
drop_oldest(GArray *track, guint count)
{
  if (count > 0)
    g_array_remove_range(track, 0, count);
}

/* Drops what does not show, so that a burst of requests cannot pile up. */
static void
prune(GArray *track, double now)
{
  const Entry *last = track->len > 0 ? entry_at(track, track->len - 1) : NULL;

  if (last && last->start == now && !last->is_cut)
    g_array_remove_index(track, track->len - 1);
  drop_oldest(track, count_gone(track, now));
  if (track->len == 1 && !find_held(track, now))
    drop_oldest(track, 1);
}

/* Most marks never play anything. */
static void
prepare_to_play(MienLayers *layers)
{
  const MienBody *body = layers->body;

  if (layers->is_prepared)
    return;
  layers->is_prepared = TRUE;
  layers->under = g_new(double, body->parameter_count);
  layers->drives = g_new0(Drive, body->parameter_count);
  layers->eyes = mien_parameters_that_blink(body->parameters, body->parameter_count);
  layers->lips = mien_parameters_that_talk(body->parameters, body->parameter_count);
}

void
mien_layers_play(MienLayers *layers, MienTrack track, const MienPlayback *playback, double now,
                 gboolean cut)
{
  GArray *entries = layers->tracks[track];

  if (cut)
    drop_oldest(entries, entries->len);
  prune(entries, now);
  if (playback) {
    prepare_to_play(layers);

    Entry entry = entry_new(layers, playback, now, cut && track != MIEN_TRACK_GESTURE);

    if (track == MIEN_TRACK_SET_UP)
      keep_constants(layers->body, entry.clips);
    g_array_append_val(entries, entry);
  } else if (find_held(entries, now)) {
    Entry end = { .start = now, .exit = find_held(entries, now)->exit };

    g_array_append_val(entries, end);
  }
}

void
mien_layers_settle(MienLayers *layers, double now)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    GArray *entries = layers->tracks[track];

    drop_oldest(entries, entries->len - (find_held(entries, now) ? 1 : 0));
    if (entries->len > 0 && track != MIEN_TRACK_GESTURE) {
      entry_at(entries, 0)->start = now;
      entry_at(entries, 0)->is_cut = TRUE;
    }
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
  double slot = floor((now - entry->start) / slot_length);
  double draw = mien_hash_unit(entry->seed, (gint64)slot) / FLAVOR_CHANCE;
  if (draw >= 1)
    return;

  guint flavor = entry->clip_count + (guint)(draw * entry->flavor_count);
  double time = (now - entry->start - slot * slot_length - lap) * entry->tempo;
  drive_clip(layers, &entry->clips[flavor],
             (Playhead){ time, FALSE, time, length_of(entry, flavor) * entry->tempo - time });
  blend(layers, values, 1, values);
}

/* Clips take over from each other as entries do, each from the last frame of the one before. */
static void
apply_sequence(const MienLayers *layers, const Entry *entry, double now, double replaced_at,
               double kept, double *values)
{
  double laps = entry->loops ? floor((now - entry->start) / lap_of(entry)) : 0;
  double start = entry->start + laps * lap_of(entry);
  guint clip = 0;

  while (clip + 1 < entry->clip_count && now >= start + length_of(entry, clip))
    start += length_of(entry, clip++);

  double length = length_of(entry, clip);
  double time = fmax(now - start, 0) * entry->tempo;
  Playhead head = { time, FALSE, time, HUGE_VAL };

  /* Once it has been replaced, it is the next entry that fades it out. */
  if (!entry->loops && clip + 1 == entry->clip_count)
    head.until_end = (start + length - fmin(now, replaced_at)) * entry->tempo;
  if (laps > 0 || clip > 0) {
    const ClipBinding *last = &entry->clips[(clip + entry->clip_count - 1) % entry->clip_count];
    double exit = fmax(last->clip->fade_out / entry->tempo, QUICKEST_EXIT);

    drive_clip(layers, last, (Playhead){ last->clip->duration, FALSE, HUGE_VAL, HUGE_VAL });
    blend(layers, layers->under, 0, values);
    kept = 1 - mien_fade(now - start, exit);
  } else if (entry->is_cut) {
    head.since_start = HUGE_VAL;
  }
  /* All that came before must be gone when the next clip starts. */
  if (entry->clip_count > 1)
    kept = fmin(kept, 1 - mien_fade(now - start, length));
  drive_clip(layers, &entry->clips[clip], head);
  blend(layers, layers->under, kept, values);
}

/* `kept` is what is left of the entries before it, where it does not drive. */
static void
apply_entry(const MienLayers *layers, const Entry *entry, double now, double replaced_at,
            double kept, double *values)
{
  double time = (now - entry->start) * entry->tempo;

  if (runs_clips(entry) && (!entry->loops || entry->clip_count > 1)) {
    apply_sequence(layers, entry, now, replaced_at, kept, values);
    return;
  }
  if (entry->expression)
    drive_expression(layers, entry, now);
  else if (entry->clip_count > 0)
    drive_clip(layers, entry->clips,
               (Playhead){ entry->is_paused ? entry->still_time : time, TRUE,
                           entry->is_cut ? HUGE_VAL : time, HUGE_VAL });
  blend(layers, layers->under, kept, values);
}

static void
apply_track(const MienLayers *layers, const GArray *track, double now, gboolean is_still,
            double *values)
{
  double kept = 1;

  memcpy(layers->under, values, layers->body->parameter_count * sizeof *values);
  for (guint i = count_gone(track, now); i < track->len; i++) {
    const Entry *entry = entry_at(track, i);
    double replaced_at = i + 1 < track->len ? entry_at(track, i + 1)->start : HUGE_VAL;
    double time = is_still ? entry->start + entry->still_time / entry->tempo : now;

    apply_entry(layers, entry, time, replaced_at, kept, values);
    if (runs_clips(entry) && entry->flavor_count > 0)
      apply_flavor(layers, entry, time, values);
    kept = 1 - mien_fade(now - replaced_at, entry->exit);
  }
}

void
mien_layers_apply(const MienLayers *layers, double now, gboolean is_still, double *values)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    if (track == MIEN_TRACK_EXPRESSION)
      mien_wear_apply(layers->wear, now, values);
    if (layers->tracks[track]->len > 0)
      apply_track(layers, layers->tracks[track], now, is_still, values);
  }
}

static gboolean
is_moving(const GArray *track, double now)
{
  const Entry *held = find_held(track, now);

  if (count_gone(track, now) + 1 < track->len)
    return TRUE;
  return held && (runs_clips(held) || (!held->is_cut && now < held->start + held->arrival));
}

gboolean
mien_layers_are_moving(const MienLayers *layers, double now)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    if (is_moving(layers->tracks[track], now))
      return TRUE;
  }
  return FALSE;
}

gboolean
mien_layers_blink(const MienLayers *layers, double now)
{
  for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++) {
    const Entry *held = find_held(layers->tracks[track], now);

    if (held && runs_clips(held) && held->clips[0].blinks)
      return TRUE;
  }
  return FALSE;
}

guint
mien_layers_count_held(const MienLayers *layers, MienTrack track, double now)
{
  return find_held(layers->tracks[track], now) ? 1 : 0;
}
