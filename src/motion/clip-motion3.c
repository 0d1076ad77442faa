/* Cubism 3's .motion3.json. Its counts of curves and points are often wrong, so they are only
 * checked. */
#include "motion/clip.h"

#include <cJSON.h>
#include <math.h>

#include "base/json.h"
#include "base/name.h"

#define CUT_SHORT "a curve ends in the middle of a segment, which is left out"
#define UNKNOWN_TARGET                                                                             \
  "a curve is left out, since its Target is not Parameter, PartOpacity or Model"

static double
read_number(MienJson json, double fallback)
{
  return mien_json_number(json, -MIEN_CLIP_LARGEST_NUMBER, MIEN_CLIP_LARGEST_NUMBER, fallback);
}

/* A negative time counts as none. */
static double
read_fade(MienJson object, const char *key, double fallback)
{
  double seconds = read_number(mien_json_get(object, key), -1);

  return seconds < 0 ? fallback : seconds;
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
take_key(MienJson *item, MienApproach approach)
{
  MienKey key = { .approach = approach };

  for (int i = 0; i < 2 && approach == MIEN_APPROACH_BEZIER; i++) {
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
  MienKey key = take_key(&item, MIEN_APPROACH_LINE);

  g_array_append_val(keys, key);
  counts->points++;
  while (mien_json_exists(item)) {
    MienJson start = item;
    float type = take_number(&item);
    float last_time = key.time;
    guint points = type == MIEN_APPROACH_BEZIER ? 3 : 1;

    if (type != floorf(type) || type < MIEN_APPROACH_LINE || type > MIEN_APPROACH_LEAP) {
      mien_json_fail(start, "a segment's type must be 0, 1, 2 or 3");
      break;
    }
    if (left < 1 + 2 * points)
      return FALSE;
    left -= 1 + 2 * points;
    counts->segments++;
    counts->points += points;
    key = take_key(&item, (MienApproach)type);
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
  curve->fade_in = read_fade(json, "FadeInTime", -1);
  curve->fade_out = read_fade(json, "FadeOutTime", -1);
  if (!read_keys(segments, curve->keys, counts))
    clip->flaw = CUT_SHORT;
  if (!is_known)
    g_array_remove_index(clip->curves, clip->curves->len - 1);
}

MienClip *
mien_clip_read_motion3(GBytes *bytes, const char *source, GError **error)
{
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  g_autoptr(MienClip) clip = mien_clip_new();
  MienJson root = mien_json_reader_root(reader);
  Counts counts = { 0 };

  mien_json_check_format(root, MIEN_FORMAT_CLIP);

  MienJson meta = mien_json_require(root, "Meta");
  clip->duration =
      mien_json_number(mien_json_require(meta, "Duration"), 0, MIEN_CLIP_LARGEST_NUMBER, 0);
  clip->fade_in = read_fade(meta, "FadeInTime", clip->fade_in);
  clip->fade_out = read_fade(meta, "FadeOutTime", clip->fade_out);
  clip->has_even_beziers = mien_json_boolean(mien_json_get(meta, "AreBeziersRestricted"), FALSE);
  MIEN_JSON_FOREACH (item, mien_json_first_item(mien_json_require(root, "Curves")))
    read_curve(clip, item, &counts);
  clip->is_miscounted = is_miscounted(meta, "CurveCount", counts.curves) ||
                        is_miscounted(meta, "TotalSegmentCount", counts.segments) ||
                        is_miscounted(meta, "TotalPointCount", counts.points);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&clip) : NULL;
}
