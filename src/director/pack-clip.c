#include "director/pack-clip.h"

#include <math.h>

#include "base/name.h"

#define SHORT_FADE 0.2
/* How far from the idle pose a clip may end: of an angle in degrees, and of anything else. */
#define WIDE_TOLERANCE 1.0
#define NARROW_TOLERANCE 0.05
#define WIDE_RANGE 20

MienClip *
mien_pack_clip_read(GBytes *bytes, const char *source, GError **error)
{
  MienClip *clip = mien_clip_read(bytes, source, error);

  if (!clip)
    return NULL;

  double fade = MIN(SHORT_FADE, clip->duration / 2);
  if (!clip->states_fade_in)
    clip->fade_in = fade;
  if (!clip->states_fade_out)
    clip->fade_out = fade;
  return clip;
}

static double
first_value(const MienCurve *curve)
{
  return g_array_index(curve->keys, MienKey, 0).value;
}

static double
idle_value(const MienParameter *standard, const MienClip *idle)
{
  for (guint i = 0; idle && i < idle->curves->len; i++) {
    const MienCurve *other = &g_array_index(idle->curves, MienCurve, i);

    if (mien_name_equal(other->id, standard->id))
      return first_value(other);
  }
  return standard->initial;
}

MienIdlePose
mien_idle_pose_of(const MienClip *idle)
{
  MienIdlePose pose;

  for (guint i = 0; i < MIEN_LOOK_PARAMETER_COUNT; i++)
    pose.values[i] = idle_value(&mien_look_parameters[i], idle);
  return pose;
}

/* Only its body knows where another parameter rests, so that should end as it starts. */
static gboolean
strays(const MienClip *clip, const MienCurve *curve, const MienIdlePose *idle)
{
  int index = mien_parameter_match(mien_look_parameters, MIEN_LOOK_PARAMETER_COUNT, curve->id);
  const MienParameter *standard = index < 0 ? NULL : &mien_look_parameters[index];
  double home = standard ? idle->values[index] : first_value(curve);
  gboolean is_wide = standard && standard->max - standard->min >= WIDE_RANGE;

  return fabs(mien_clip_value(clip, curve, clip->duration, G_MAXDOUBLE) - home) >
         (is_wide ? WIDE_TOLERANCE : NARROW_TOLERANCE);
}

const char *
mien_pack_clip_lead_back(MienClip *clip, const MienIdlePose *idle)
{
  const char *id = NULL;

  for (guint i = 0; i < clip->curves->len; i++) {
    MienCurve *curve = &g_array_index(clip->curves, MienCurve, i);

    if (!strays(clip, curve, idle))
      continue;
    id = id ? id : curve->id;
    if (curve->fade_out == 0)
      curve->fade_out = SHORT_FADE;
  }
  if (id && clip->fade_out == 0)
    clip->fade_out = SHORT_FADE;
  return id;
}
