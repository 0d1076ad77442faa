#include "bodies/live2d/vetting.h"

#include "bodies/live2d/body.h"
#include "motion/sampler.h"

#define SAMPLES_A_SECOND 3
#define FEWEST_SAMPLES 6
#define MOST_SAMPLES 24
/* Bounds the time that a load takes. Any more are not suggested. */
#define MOST_CLIPS 128
/* Eyes that are less open than this, for most of a clip, are asleep. */
#define LEAST_AWAKE 0.3

struct MienVetting {
  MienBody *body;
  MienClip *set_up;     /* or NULL */
  GHashTable *verdicts; /* by a clip's curves, since a file may be listed many times */
};

MienVetting *
mien_vetting_new(MienModel *model)
{
  MienVetting *vetting = g_new0(MienVetting, 1);

  vetting->body = mien_live2d_body_new(model, (MienDisplay){ .scale = 1 });
  vetting->verdicts = g_hash_table_new(NULL, NULL);
  return vetting;
}

void
mien_vetting_free(MienVetting *vetting)
{
  vetting->body->klass->free(vetting->body);
  g_hash_table_unref(vetting->verdicts);
  g_free(vetting);
}

static MienFaceVerdict
play_through(const MienBody *body, MienClip *set_up, MienClip *clip)
{
  MienPlayback playback = { .clips = &clip, .clip_count = 1, .loops = TRUE };
  g_autoptr(MienSampler) sampler = mien_sampler_new(body, set_up, MIEN_TRACK_STATE, &playback);
  int count = (int)mien_clamp(clip->duration * SAMPLES_A_SECOND, FEWEST_SAMPLES, MOST_SAMPLES);
  int shut = 0;

  for (int i = 0; i < count; i++) {
    double time = clip->duration * i / count;

    if (!mien_sampler_shows_face(sampler, time))
      return MIEN_FACE_LOST;
    shut += mien_sampler_openness(sampler, time) < LEAST_AWAKE;
  }
  return 2 * shut > count ? MIEN_FACE_ASLEEP : MIEN_FACE_AWAKE;
}

static MienFaceVerdict
try_clip(MienVetting *vetting, MienClip *set_up, MienClip *clip)
{
  if (!g_hash_table_contains(vetting->verdicts, clip->curves)) {
    if (g_hash_table_size(vetting->verdicts) >= MOST_CLIPS)
      return MIEN_FACE_LOST;
    g_hash_table_insert(vetting->verdicts, clip->curves,
                        GINT_TO_POINTER(play_through(vetting->body, set_up, clip)));
  }
  return (MienFaceVerdict)GPOINTER_TO_INT(g_hash_table_lookup(vetting->verdicts, clip->curves));
}

MienFaceVerdict
mien_vetting_try_idle(MienVetting *vetting, MienClip *clip)
{
  MienFaceVerdict verdict = try_clip(vetting, NULL, clip);

  if (verdict == MIEN_FACE_AWAKE && !vetting->set_up)
    vetting->set_up = clip;
  return verdict;
}

gboolean
mien_vetting_passes_clip(MienVetting *vetting, MienClip *clip)
{
  return try_clip(vetting, vetting->set_up, clip) != MIEN_FACE_LOST;
}

gboolean
mien_vetting_passes_expression(MienVetting *vetting, MienExpression *expression)
{
  g_autoptr(MienSampler) sampler =
      mien_sampler_new(vetting->body, vetting->set_up, MIEN_TRACK_EXPRESSION,
                       &(MienPlayback){ .expression = expression });

  return mien_sampler_shows_face(sampler, 0);
}
