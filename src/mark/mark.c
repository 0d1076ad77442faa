#include "mark/mark.h"

#include <string.h>

#include "face/act.h"
#include "face/look.h"
#include "mark/effect.h"
#include "mark/painter.h"

typedef struct {
  MienBody body;
  MienAct act;
  MienInks inks;
  MienCrossfade shapes, noses, effects;
} Mark;

static MienTemper
mark_direct(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  Mark *mark = (Mark *)body;

  mark->act = mien_act_new(direction);
  mark->inks = mien_inks_new(direction->look, direction->theme);

  const char *effect = mark->act.state->effect;
  mien_crossfade_choose(&mark->shapes, mien_look_shape(direction->look), age, snap);
  mien_crossfade_choose(&mark->noses, mien_look_nose(direction->look), age, snap);
  mien_crossfade_choose(&mark->effects,
                        effect ? mien_table_find(&mien_effects_table, effect, NULL) : NULL, age,
                        snap);
  return mark->act.state->temper;
}

static void
mark_pose(const MienBody *body, const MienMoment *moment, double *values)
{
  const Mark *mark = (const Mark *)body;
  MienMarkValues named = { .inks = mark->inks };
  double joints[MIEN_JOINT_COUNT];

  mien_act_pose(&mark->act, moment, &named.face, joints);
  named.shift = joints[MIEN_JOINT_SHIFT];
  named.lift = joints[MIEN_JOINT_LIFT];
  named.squash = joints[MIEN_JOINT_SQUASH];
  memcpy(values, &named, sizeof named);
}

static double
mark_next_change(const MienBody *body, const MienMoment *moment)
{
  const Mark *mark = (const Mark *)body;

  if (mark->act.state->effect || mien_crossfade_count(&mark->effects, moment->age) > 1 ||
      mien_crossfade_count(&mark->shapes, moment->age) > 1 ||
      mien_crossfade_count(&mark->noses, moment->age) > 1)
    return 0;
  return mien_act_next_change(&mark->act, moment);
}

static void
mark_draw(const MienBody *body, const MienMoment *moment, const double *values, double size,
          MienScene *scene)
{
  const Mark *mark = (const Mark *)body;
  MienMarkFrame frame = {
    .shapes = &mark->shapes,
    .noses = &mark->noses,
    .effects = &mark->effects,
    .age = moment->age,
    .optics = mien_optics_new(size),
  };

  memcpy(&frame.values, values, sizeof frame.values);
  mien_mark_paint(&frame, size, scene);
}

static void
mark_free(MienBody *body)
{
  Mark *mark = (Mark *)body;

  mien_crossfade_clear(&mark->shapes);
  mien_crossfade_clear(&mark->noses);
  mien_crossfade_clear(&mark->effects);
  g_free(mark);
}

MienBody *
mien_mark_new(void)
{
  static const MienBodyClass klass = { mark_direct, mark_pose, mark_next_change, mark_draw,
                                       mark_free };
  Mark *mark = g_new0(Mark, 1);

  mark->body = (MienBody){ &klass, mien_mark_parameters, MIEN_MARK_PARAMETER_COUNT };
  mien_crossfade_init(&mark->shapes, (GBoxedCopyFunc)mien_shape_ref,
                      (GDestroyNotify)mien_shape_unref);
  mien_crossfade_init(&mark->noses, NULL, NULL);
  mien_crossfade_init(&mark->effects, NULL, NULL);
  return &mark->body;
}
