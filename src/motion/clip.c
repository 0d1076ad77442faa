#include "motion/clip.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/json-format.h"
#include "base/json.h"
#include "base/limit.h"
#include "base/maths.h"
#include "base/name.h"
#include "base/number.h"
#include "base/text.h"

/* Cubism 3's .motion3.json. Its counts of curves and points are often wrong, so they are only
 * checked. */

#define DEFAULT_FPS 30

#define CUT_SHORT "a curve ends in the middle of a segment, which is left out"
#define UNKNOWN_TARGET                                                                             \
  "a curve is left out, since its Target is not Parameter, PartOpacity or Model"

static double
read_number(MienJson json, double fallback)
{
  return mien_json_number(json, -MIEN_CLIP_LARGEST_NUMBER, MIEN_CLIP_LARGEST_NUMBER, fallback);
}

typedef struct {
  guint curves, segments, points;
} Counts;

static float
take_number(MienJson *item)
{
  float number = (float)read_number(*item, 0);

  *item = mien_json_next(*item);
  return number;
}

static MienKey
take_key(MienJson *item, MienInterpolation interpolation)
{
  MienKey key = { .interpolation = interpolation };

  for (int i = 0; i < 2 && interpolation == MIEN_INTERPOLATION_BEZIER; i++) {
    key.handle_times[i] = take_number(item);
    key.handle_values[i] = take_number(item);
  }
  key.time = take_number(item);
  key.value = take_number(item);
  return key;
}

/* There are at least two numbers. Returns FALSE if they end in the middle of a segment. */
static gboolean
read_keys(MienJson segments, GArray *keys, Counts *counts)
{
  guint left = mien_json_length(segments) - 2;
  MienJson item = mien_json_first_item(segments);
  MienKey key = take_key(&item, MIEN_INTERPOLATION_LINE);

  g_array_append_val(keys, key);
  counts->points++;
  while (mien_json_exists(item)) {
    MienJson start = item;
    float type = take_number(&item);
    float last_time = key.time;
    guint points = type == MIEN_INTERPOLATION_BEZIER ? 3 : 1;

    if (type != floorf(type) || type < MIEN_INTERPOLATION_LINE ||
        type > MIEN_INTERPOLATION_INVERSE_STEP) {
      mien_json_fail(start, "a segment's type must be 0, 1, 2 or 3");
      break;
    }
    if (left < 1 + 2 * points)
      return FALSE;
    left -= 1 + 2 * points;
    counts->segments++;
    counts->points += points;
    key = take_key(&item, (MienInterpolation)type);
    /* A segment that runs backwards is never reached, like one of no length. */
    key.time = fmaxf(key.time, last_time);
    g_array_append_val(keys, key);
  }
  return TRUE;
}

static gboolean
is_miscounted(MienJson meta, const char *key, guint count)
{
  const cJSON *stated = mien_json_get(meta, key).node;

  return stated && cJSON_GetNumberValue(stated) != count;
}

/* Returns FALSE for a curve that drives nothing of ours. */
static gboolean
find_target(const char *name, const char **id, MienTarget *target)
{
  if (!mien_name_equal(name, "Model")) {
    *target = mien_name_equal(name, "PartOpacity") ? MIEN_TARGET_SWITCH : MIEN_TARGET_PARAMETER;
    return *target == MIEN_TARGET_SWITCH || mien_name_equal(name, "Parameter");
  }
  if (mien_name_equal(*id, "Opacity")) {
    *id = MIEN_ID_OPACITY;
    *target = MIEN_TARGET_SWITCH;
    return TRUE;
  }
  *target = mien_name_equal(*id, "EyeBlink") ? MIEN_TARGET_EYE_BLINK : MIEN_TARGET_LIP_SYNC;
  return *target == MIEN_TARGET_EYE_BLINK || mien_name_equal(*id, "LipSync");
}

static void
read_curve(MienClip *clip, MienJson json, Counts *counts)
{
  const char *name = mien_json_string(mien_json_require(json, "Target"), "");
  const char *id = mien_json_string(mien_json_require(json, "Id"), "");
  MienJson segments = mien_json_require(json, "Segments");
  MienTarget target;
  gboolean is_known = find_target(name, &id, &target);

  counts->curves++;
  if (!is_known && !mien_name_equal(name, "Model"))
    clip->flaw = UNKNOWN_TARGET;
  if (mien_json_length(segments) == 1)
    clip->flaw = CUT_SHORT;
  if (mien_json_length(segments) < 2)
    return;

  MienCurve *curve = mien_clip_add_curve(clip, target, id);
  curve->fade_in = read_number(mien_json_get(json, "FadeInTime"), -1);
  curve->fade_out = read_number(mien_json_get(json, "FadeOutTime"), -1);
  if (!read_keys(segments, curve->keys, counts))
    clip->flaw = CUT_SHORT;
  if (!is_known)
    g_array_remove_index(clip->curves, clip->curves->len - 1);
}

/* A clip whose curves all end as they start would only stall in a frame for going back. */
static double
find_period(const MienClip *clip, double fps)
{
  for (guint i = 0; i < clip->curves->len; i++) {
    const GArray *keys = g_array_index(clip->curves, MienCurve, i).keys;

    if (g_array_index(keys, MienKey, 0).value != g_array_index(keys, MienKey, keys->len - 1).value)
      return clip->duration + 1 / (fps >= 1 ? fps : DEFAULT_FPS);
  }
  return clip->duration;
}

static MienClip *
read_motion3(GBytes *bytes, const char *source, GError **error)
{
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  g_autoptr(MienClip) clip = mien_clip_new();
  MienJson root = mien_json_reader_root(reader);
  Counts counts = { 0 };

  mien_json_check_format(root, MIEN_FORMAT_CLIP);

  MienJson meta = mien_json_require(root, "Meta");
  clip->duration =
      mien_json_number(mien_json_require(meta, "Duration"), 0, MIEN_CLIP_LARGEST_NUMBER, 0);
  clip->fade_in = read_number(mien_json_get(meta, "FadeInTime"), -1);
  clip->fade_out = read_number(mien_json_get(meta, "FadeOutTime"), -1);
  clip->has_even_beziers = mien_json_boolean(mien_json_get(meta, "AreBeziersRestricted"), FALSE);
  MIEN_JSON_FOREACH (item, mien_json_first_item(mien_json_require(root, "Curves")))
    read_curve(clip, item, &counts);
  clip->period = find_period(clip, cJSON_GetNumberValue(mien_json_get(meta, "Fps").node));
  clip->is_miscounted = is_miscounted(meta, "CurveCount", counts.curves) ||
                        is_miscounted(meta, "TotalSegmentCount", counts.segments) ||
                        is_miscounted(meta, "TotalPointCount", counts.points);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&clip) : NULL;
}

/* Cubism 2's .mtn: lines of NAME=NUMBERS, with one number a frame. */

#define SEPARATORS ", \t"

typedef struct {
  MienClip *clip;
  double fps;
  guint frame_count;
  GHashTable *fades; /* by the whole name of their line, such as "$fadein:ID" */
  const char *fault; /* the place of a word that is no number */
} MtnReader;

static gboolean
scan_number(MtnReader *reader, const char **cursor, double *value)
{
  *cursor += strspn(*cursor, SEPARATORS);
  if (**cursor == '\n' || **cursor == '\0')
    return FALSE;

  const char *start = *cursor;
  if (!mien_number_scan(cursor, value) || fabs(*value) > MIEN_CLIP_LARGEST_NUMBER ||
      !strchr(SEPARATORS "\n", **cursor))
    reader->fault = start;
  return !reader->fault;
}

static void
read_mtn_setting(MtnReader *reader, const char *name, const char *values)
{
  double value;

  if (!g_str_equal(name, "$fps") && !g_str_has_prefix(name, "$fade"))
    return;
  if (!scan_number(reader, &values, &value))
    return;
  if (!g_str_equal(name, "$fps"))
    g_hash_table_insert(reader->fades, g_strdup(name), g_memdup2(&value, sizeof value));
  else if (value > 5 && value < 121)
    reader->fps = value;
}

/* Times are frame numbers until the rate is known, since its line may come last. */
static void
read_mtn_curve(MtnReader *reader, const char *name, const char *values)
{
  MienClip *clip = reader->clip;
  gboolean is_switch = g_str_has_prefix(name, "VISIBLE:");
  GArray *keys =
      mien_clip_add_curve(clip, is_switch ? MIEN_TARGET_SWITCH : MIEN_TARGET_PARAMETER, name)->keys;
  MienInterpolation interpolation = is_switch ? MIEN_INTERPOLATION_STEP : MIEN_INTERPOLATION_SAMPLE;
  double value;

  while (scan_number(reader, &values, &value)) {
    MienKey key = { .interpolation = interpolation,
                    .time = (float)keys->len,
                    .value = (float)value };

    g_array_append_val(keys, key);
  }
  reader->frame_count = MAX(reader->frame_count, keys->len);
  if (keys->len == 0 || g_str_has_prefix(name, "LAYOUT:"))
    g_array_remove_index(clip->curves, clip->curves->len - 1);
}

static void
read_mtn_line(MtnReader *reader, const char *line)
{
  gsize length = strcspn(line, "=\n");

  if (line[length] != '=')
    return;

  g_autofree char *name = g_strstrip(g_strndup(line, length));
  if (name[0] == '$')
    read_mtn_setting(reader, name, line + length + 1);
  else if (g_ascii_isalpha(name[0]) || name[0] == '_')
    read_mtn_curve(reader, name, line + length + 1);
}

static double
find_fade(const MtnReader *reader, const char *setting, const char *id)
{
  g_autofree char *name = g_strconcat(setting, id ? ":" : NULL, id, NULL);
  const double *milliseconds = g_hash_table_lookup(reader->fades, name);

  return milliseconds && *milliseconds >= 0 ? *milliseconds / 1000 : -1;
}

static void
finish_mtn(const MtnReader *reader)
{
  MienClip *clip = reader->clip;

  clip->duration = trunc(1000 * (reader->frame_count / reader->fps)) / 1000;
  clip->period = reader->frame_count / reader->fps;
  clip->fade_in = find_fade(reader, "$fadein", NULL);
  clip->fade_out = find_fade(reader, "$fadeout", NULL);

  for (guint i = 0; i < clip->curves->len; i++) {
    MienCurve *curve = &g_array_index(clip->curves, MienCurve, i);

    curve->fade_in = find_fade(reader, "$fadein", curve->id);
    curve->fade_out = find_fade(reader, "$fadeout", curve->id);
    for (guint j = 0; j < curve->keys->len; j++)
      g_array_index(curve->keys, MienKey, j).time /= (float)reader->fps;
  }
}

static MienClip *
read_mtn(const char *text, const char *source, GError **error)
{
  g_autoptr(MienClip) clip = mien_clip_new();
  g_autoptr(GHashTable) fades = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  MtnReader reader = { .clip = clip, .fps = DEFAULT_FPS, .fades = fades };

  for (const char *line = text; *line && !reader.fault; line += *line == '\n') {
    read_mtn_line(&reader, line);
    line += strcspn(line, "\n");
    if (clip->curves->len > MIEN_MAX_MTN_CURVES) {
      g_autofree char *name = g_filename_display_name(source);

      mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d curves", name,
                MIEN_MAX_MTN_CURVES);
      return NULL;
    }
  }

  if (reader.fault || reader.frame_count == 0) {
    mien_text_fail_at(source, text, reader.fault ? reader.fault : text,
                      reader.fault ? "expected a number" : "not a motion: no line is ID=NUMBERS",
                      error);
    return NULL;
  }
  finish_mtn(&reader);
  return g_steal_pointer(&clip);
}

/* Clips of either format. */

/* In seconds, where a file gives none. */
#define USUAL_FADE 1.0

#define BISECTIONS 24
/* Between two samples, a jump of this fraction of the range is meant as a step. */
#define DELIBERATE_STEP 0.4

static void
curve_clear(gpointer data)
{
  MienCurve *curve = data;

  g_free(curve->id);
  g_array_unref(curve->keys);
}

double
mien_fade(double seconds, double length)
{
  if (length <= 0)
    return seconds >= 0;
  return 0.5 - 0.5 * cos(G_PI * mien_clamp(seconds / length, 0, 1));
}

MienClip *
mien_clip_new(void)
{
  MienClip *clip = g_atomic_rc_box_new0(MienClip);

  clip->fade_in = clip->fade_out = -1;
  clip->curves = g_array_new(FALSE, FALSE, sizeof(MienCurve));
  g_array_set_clear_func(clip->curves, curve_clear);
  return clip;
}

MienCurve *
mien_clip_add_curve(MienClip *clip, MienTarget target, const char *id)
{
  MienCurve curve = { target, g_strdup(id), -1, -1, g_array_new(FALSE, FALSE, sizeof(MienKey)) };

  g_array_append_val(clip->curves, curve);
  return &g_array_index(clip->curves, MienCurve, clip->curves->len - 1);
}

static MienClip *
read_either_format(GBytes *bytes, const char *source, GError **error)
{
  g_autofree char *text = mien_text_decode(bytes, source, error);

  if (!text)
    return NULL;

  /* JSON may start with a comment or a Markdown fence, and an empty file is best reported as JSON.
   */
  char first = *mien_skip_spaces(text);
  if (first == '{' || first == '[' || first == '/' || first == '`' || first == '\0')
    return read_motion3(bytes, source, error);

  MienClip *clip = read_mtn(text, source, error);
  if (!clip)
    mien_file_type_explain(bytes, source, mien_format_describe(MIEN_FORMAT_CLIP), error);
  return clip;
}

MienClip *
mien_clip_read(GBytes *bytes, const char *source, GError **error)
{
  MienClip *clip = read_either_format(bytes, source, error);

  if (!clip)
    return NULL;
  clip->states_fade_in = clip->fade_in >= 0;
  clip->states_fade_out = clip->fade_out >= 0;
  clip->fade_in = clip->states_fade_in ? clip->fade_in : USUAL_FADE;
  clip->fade_out = clip->states_fade_out ? clip->fade_out : USUAL_FADE;
  return clip;
}

MienClip *
mien_clip_with_fades(const MienClip *clip, double fade_in, double fade_out)
{
  MienClip *copy = g_atomic_rc_box_dup(sizeof *clip, (MienClip *)clip);

  g_array_ref(copy->curves);
  if (fade_in >= 0) {
    copy->fade_in = fade_in;
    copy->states_fade_in = TRUE;
  }
  if (fade_out >= 0) {
    copy->fade_out = fade_out;
    copy->states_fade_out = TRUE;
  }
  return copy;
}

MienClip *
mien_clip_ref(MienClip *clip)
{
  return g_atomic_rc_box_acquire(clip);
}

static void
clip_clear(gpointer clip)
{
  g_array_unref(((MienClip *)clip)->curves);
}

void
mien_clip_unref(MienClip *clip)
{
  g_atomic_rc_box_release_full(clip, clip_clear);
}

static double
cubic(double from, const float *handles, double to, double t)
{
  double rest = 1 - t;

  return rest * rest * (rest * from + 3 * t * handles[0]) +
         t * t * (3 * rest * handles[1] + t * to);
}

static double
solve_for_time(const MienKey *from, const MienKey *to, double time)
{
  double low = 0;
  double high = 1;

  for (int i = 0; i < BISECTIONS; i++) {
    double middle = (low + high) / 2;

    if (cubic(from->time, to->handle_times, to->time, middle) < time)
      low = middle;
    else
      high = middle;
  }
  return (low + high) / 2;
}

/* The index of the first key after a time, which may be one past the last. */
static guint
find_key(const GArray *keys, double time)
{
  guint low = 0;
  guint high = keys->len;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (g_array_index(keys, MienKey, middle).time > time)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

double
mien_clip_value(const MienClip *clip, const MienCurve *curve, double time, double range)
{
  const MienKey *first = &g_array_index(curve->keys, MienKey, 0);
  guint index = find_key(curve->keys, time);

  if (time <= first->time)
    return first->value;

  const MienKey *from = first + index - 1;
  const MienKey *to = first + index;
  if (index == curve->keys->len)
    return from->value;

  double along = (time - from->time) / (to->time - from->time);
  switch (to->interpolation) {
  case MIEN_INTERPOLATION_BEZIER:
    return cubic(from->value, to->handle_values, to->value,
                 clip->has_even_beziers ? along : solve_for_time(from, to, time));
  case MIEN_INTERPOLATION_STEP:
    return from->value;
  case MIEN_INTERPOLATION_INVERSE_STEP:
    return to->value;
  case MIEN_INTERPOLATION_SAMPLE:
    if (fabsf(to->value - from->value) > DELIBERATE_STEP * range)
      return from->value;
    break;
  case MIEN_INTERPOLATION_LINE:
    break;
  }
  return mien_lerp(from->value, to->value, along);
}

/* From its last key, a curve goes back to its first as it came there, but straight for a Bézier.
 * Cubism 2's samples hold. */
double
mien_clip_looped_value(const MienClip *clip, const MienCurve *curve, double time, double range)
{
  const MienKey *first = &g_array_index(curve->keys, MienKey, 0);
  const MienKey *last = first + curve->keys->len - 1;
  double lap = clip->period > 0 ? fmod(time, clip->period) : 0;

  if (lap <= last->time)
    return mien_clip_value(clip, curve, lap, range);

  switch (last->interpolation) {
  case MIEN_INTERPOLATION_STEP:
  case MIEN_INTERPOLATION_SAMPLE:
    return last->value;
  case MIEN_INTERPOLATION_INVERSE_STEP:
    return first->value;
  default:
    return mien_lerp(last->value, first->value, (lap - last->time) / (clip->period - last->time));
  }
}
