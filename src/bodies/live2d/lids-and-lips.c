#include "bodies/live2d/lids-and-lips.h"

#include "bodies/live2d/face-features.h"
#include "bodies/live2d/silhouette.h"

/* A value this near to 0 or 1 counts as that. */
#define NEAR 0.25
/* Of a blink or a syllable, in seconds. */
#define LONGEST_BEAT 0.8
#define WIDEST_CHANGE 1.25 /* in spans */
/* These bound the work. */
#define MOST_LIDS 8
#define MOST_CLIPS 128
#define MOST_TRIED 32

/* How clips move a feature, and where it is. */
typedef struct {
  double rest, depth; /* a beat goes this far from rest, and comes back */
  guint least_beats;  /* in one clip */
  guint most_parameters;
  MienBox place; /* in spans, from between the eyes */
} Habit;

static const Habit LIDS = { 1, 0.75, 1, 2, { -0.75F, -0.25F, 0.75F, 0.25F } };
static const Habit LIPS = { 0, 0.5, 4, 1, { -0.4F, 0.25F, 0.4F, 0.9F } };

/* How far the vertices that show move, in all, between two values of a parameter. */
static double
measure_travel(const MienStillPose *rest, int parameter, double from, double to)
{
  g_autoptr(MienStillPose) first = mien_still_pose_copy(rest);
  g_autoptr(MienStillPose) second = mien_still_pose_copy(rest);
  double total = 0;

  first->values[parameter] = from;
  second->values[parameter] = to;

  MienMeshFrame a = mien_still_pose_evaluate(first);
  MienMeshFrame b = mien_still_pose_evaluate(second);
  for (guint mesh = 0; mesh < a.set->mesh_count; mesh++) {
    const MienMesh *own = &a.set->meshes[mesh];

    if (!mien_mesh_frame_shows(&a, mesh) || !mien_mesh_frame_shows(&b, mesh))
      continue;
    for (guint i = own->first_vertex; i < own->first_vertex + own->vertex_count; i++)
      total += mien_point_distance(a.vertices[i], b.vertices[i]);
  }
  return total;
}

void
mien_model_measure_lids(MienModel *model, const MienClip *idle)
{
  g_autoptr(MienStillPose) rest = mien_still_pose_new(model, idle);

  for (guint i = 0; i < MIN(model->blink_group->len, MOST_LIDS); i++) {
    int lid = g_array_index(model->blink_group, int, i);
    double held = rest->values[lid];

    /* On a usual lid, the way from 0 to 1 is the sum of the other two. */
    if (held > NEAR && held < 1 - NEAR &&
        measure_travel(rest, lid, 0, 1) <
            fmin(measure_travel(rest, lid, 0, held), measure_travel(rest, lid, held, 1)))
      model->widest_values[lid] = model->initial_values[lid] = held;
  }
}

static guint
count_beats(const MienCurve *curve, const Habit *habit)
{
  double left_at = -HUGE_VAL;
  gboolean is_away = FALSE;
  guint beats = 0;

  for (guint i = 0; i < curve->keys->len; i++) {
    const MienKey *key = &g_array_index(curve->keys, MienKey, i);
    double distance = fabs(key->value - habit->rest);

    is_away |= distance > habit->depth;
    if (distance < NEAR) {
      beats += is_away && key->time - left_at < LONGEST_BEAT;
      left_at = key->time;
      is_away = FALSE;
    }
  }
  return beats;
}

/* For each parameter, whether some clip moves it in that way. */
static gboolean *
find_beating(const MienRig *rig, const GArray *clips, const Habit *habit)
{
  gboolean *beats = g_new0(gboolean, rig->parameter_count);

  for (guint i = 0; i < MIN(clips->len, MOST_CLIPS); i++) {
    const GArray *curves = g_array_index(clips, MienListedClip, i).clip->curves;

    for (guint j = 0; j < curves->len; j++) {
      const MienCurve *curve = &g_array_index(curves, MienCurve, j);
      int index = mien_rig_find_parameter(rig, curve->id);

      if (index >= 0 && count_beats(curve, habit) >= habit->least_beats)
        beats[index] = TRUE;
    }
  }
  return beats;
}

/* Whether all that a parameter changes is one small patch, in the feature's place. */
static gboolean
works_in_place(const MienStillPose *rest, int parameter, const MienModelFace *face, MienBox place)
{
  g_autoptr(GArray) alone = g_array_new(FALSE, FALSE, sizeof(int));
  MienBox change = mien_features_find_closing(rest, g_array_append_val(alone, parameter));
  MienPoint centre = mien_box_centre(change);

  return !mien_box_is_empty(change) && mien_box_side(change) < WIDEST_CHANGE * face->span &&
         mien_box_holds(place, mien_point((centre.x - face->centre.x) / face->span,
                                          (centre.y - face->centre.y) / face->span));
}

/* Adds none if there are more than a face needs, since some would be wrong. */
static gboolean
add_stand_ins(const MienStillPose *rest, const GArray *clips, const MienModelFace *face,
              const Habit *habit, GArray *group)
{
  const MienRig *rig = rest->model->rig;
  g_autofree gboolean *beats = find_beating(rig, clips, habit);
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(int));

  for (int i = 0, tried = 0; i < (int)rig->parameter_count; i++) {
    if (!beats[i] || rig->parameters[i].min != 0 || fabs(rest->values[i] - habit->rest) >= NEAR)
      continue;
    if (++tried > MOST_TRIED)
      return FALSE;
    if (works_in_place(rest, i, face, habit->place))
      g_array_append_val(found, i);
  }
  if (found->len == 0 || found->len > habit->most_parameters)
    return FALSE;
  g_array_append_vals(group, found->data, found->len);
  return TRUE;
}

/* Returns FALSE if it is left with parameters that move only what is hidden. */
static gboolean
complete_group(const MienStillPose *rest, const GArray *clips, const MienModelFace *face,
               const Habit *habit, GArray *group)
{
  const MienModel *model = rest->model;
  gboolean moves_something = FALSE;

  if (!mien_box_is_empty(mien_features_find_closing(rest, group)) ||
      (isnormal(face->span) && add_stand_ins(rest, clips, face, habit, group)))
    return TRUE;
  for (guint i = 0; i < group->len; i++) {
    guint index = (guint)g_array_index(group, int, i);

    /* It may work through the physics, which are not run here. */
    if (model->physics && mien_physics_reads(model->physics, index))
      return TRUE;
    moves_something |= model->rig->parameters[index].moves_something;
  }
  return !moves_something;
}

guint
mien_model_complete_groups(MienModel *model, const MienClipLibrary *library, const MienClip *idle,
                           const MienModelFace *face)
{
  g_autoptr(MienStillPose) rest = mien_still_pose_new(model, idle);
  gboolean blinks = complete_group(rest, library->clips, face, &LIDS, model->blink_group);
  gboolean talks = complete_group(rest, library->clips, face, &LIPS, model->lip_group);

  return (blinks ? 0 : MIEN_CUE_BLINK) | (talks ? 0 : MIEN_CUE_SPEECH);
}
