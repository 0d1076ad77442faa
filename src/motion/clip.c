#include "motion/clip.h"

#include "base/file-type.h"
#include "base/json-format.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/text.h"

/* In seconds, where a file gives none. */
#define USUAL_FADE 1.0

#define BISECTIONS 24
/* Between two samples, a step of this share of the range is meant as a step. */
#define DELIBERATE_STEP 0.4

static void
curve_clear(gpointer data)
{
  MienCurve *curve = data;

  g_free(curve->id);
  g_array_unref(curve->keys);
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
    return mien_clip_read_motion3(bytes, source, error);

  MienClip *clip = mien_clip_read_mtn(text, source, error);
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
  switch (to->approach) {
  case MIEN_APPROACH_BEZIER:
    return cubic(from->value, to->handle_values, to->value,
                 clip->has_even_beziers ? along : solve_for_time(from, to, time));
  case MIEN_APPROACH_HOLD:
    return from->value;
  case MIEN_APPROACH_LEAP:
    return to->value;
  case MIEN_APPROACH_SAMPLE:
    if (fabsf(to->value - from->value) > DELIBERATE_STEP * range)
      return from->value;
    break;
  case MIEN_APPROACH_LINE:
    break;
  }
  return mien_lerp(from->value, to->value, along);
}
