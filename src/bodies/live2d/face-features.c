#include "bodies/live2d/face-features.h"

#include <string.h>

#include "bodies/live2d/silhouette.h"
#include "motion/parameter.h"

/* Strain is a mesh's motion over its size. Lids have this much, and hair that bobs far less. */
#define FULL_STRAIN 0.5
/* Of the largest strain or motion: less is only a side effect. */
#define LEAST_SHARE 0.3
/* The gaps between the meshes of one feature, in their sides. The other eye is near, too. */
#define WIDEST_GAP 0.05
#define TALLEST_GAP 0.25
#define WIDEST_GAP_IN_MOUTH 3 /* where only its corners move */
/* A mesh that is this many times as large as most that change is hair or a prop. */
#define MOST_OUTSIZED 3
/* These bound the work on a rig where everything moves. */
#define MOST_MESHES 256
#define MOST_FEATURES 32

/* Two poses that differ in a few parameters. */
typedef struct {
  MienStillPose *from, *to;
  MienMeshFrame before, after;
} Probe;

static Probe
probe_init(const MienStillPose *rest)
{
  return (Probe){ .from = mien_still_pose_copy(rest), .to = mien_still_pose_copy(rest) };
}

static void
probe_clear(Probe *probe)
{
  mien_still_pose_free(probe->from);
  mien_still_pose_free(probe->to);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Probe, probe_clear)

static void
probe_run(Probe *probe)
{
  *probe = (Probe){ probe->from, probe->to, mien_still_pose_evaluate(probe->from),
                    mien_still_pose_evaluate(probe->to) };
}

/* From its value at rest to the further end of its range. `parameter` may be -1. */
static void
probe_push(Probe *probe, int parameter)
{
  if (parameter < 0)
    return;

  const MienRigParameter *own = &probe->from->model->rig->parameters[parameter];
  double rest = probe->from->values[parameter];
  probe->to->values[parameter] = rest - own->min > own->max - rest ? own->min : own->max;
}

static void
probe_push_role(Probe *probe, const char *id)
{
  probe_push(probe, mien_model_find_in_role(probe->from->model, id));
}

/* From open to shut, however they are at rest. */
static void
probe_close(Probe *probe, const GArray *group)
{
  for (guint i = 0; i < group->len; i++) {
    int parameter = g_array_index(group, int, i);
    const MienRigParameter *own = &probe->from->model->rig->parameters[parameter];
    double widest = probe->from->model->widest_values[parameter];

    probe->from->values[parameter] = widest > 0 ? widest : fmax(own->initial, fmin(own->max, 1));
    probe->to->values[parameter] = fmax(own->min, 0);
  }
}

/* Returns a mesh's largest motion, and adds each that is over `least` to a box. */
static double
trace_motion(const Probe *probe, guint mesh, double least, MienBox *box)
{
  const MienMesh *own = &probe->before.set->meshes[mesh];
  double most = 0;

  if (!mien_mesh_frame_shows(&probe->before, mesh) || !mien_mesh_frame_shows(&probe->after, mesh))
    return 0;
  for (guint i = own->first_vertex; i < own->first_vertex + own->vertex_count; i++) {
    double distance = mien_point_distance(probe->before.vertices[i], probe->after.vertices[i]);

    if (!isfinite(distance))
      continue;
    most = fmax(most, distance);
    if (distance > least) {
      mien_box_add(box, probe->before.vertices[i], 0);
      mien_box_add(box, probe->after.vertices[i], 0);
    }
  }
  return most;
}

static double
measure_motion(const Probe *probe, guint mesh)
{
  return trace_motion(probe, mesh, HUGE_VAL, &MIEN_BOX_EMPTY);
}

/* Lids either move, or are one picture that is swapped for another. */
static gboolean
is_swapped(const Probe *probe, guint mesh)
{
  return mien_mesh_frame_shows(&probe->before, mesh) != mien_mesh_frame_shows(&probe->after, mesh);
}

static double
measure_strain(const Probe *probe, guint mesh)
{
  double motion = measure_motion(probe, mesh);

  if (motion == 0)
    return is_swapped(probe, mesh) ? FULL_STRAIN : 0;
  return fmin(motion / mien_box_size(mien_mesh_frame_bounds(&probe->before, mesh)), FULL_STRAIN);
}

static MienBox
find_changed_paint(const Probe *probe, guint mesh)
{
  const MienMeshFrame *frame =
      mien_mesh_frame_shows(&probe->before, mesh) ? &probe->before : &probe->after;
  g_autoptr(MienSilhouette) paint = mien_silhouette_new_for_mesh(frame, mesh);
  MienBox changed = is_swapped(probe, mesh) ? MIEN_BOX_ALL : MIEN_BOX_EMPTY;

  trace_motion(probe, mesh, LEAST_SHARE * measure_motion(probe, mesh), &changed);
  return mien_silhouette_bounds(paint, changed);
}

static gboolean
touches(MienFeature feature, MienBox other)
{
  MienBox box = feature.box;
  double side = fmin(mien_box_side(box), mien_box_side(other));
  double x = (feature.cues & MIEN_CUE_SPEECH ? WIDEST_GAP_IN_MOUTH : WIDEST_GAP) * side;
  double y = TALLEST_GAP * side;

  return mien_box_meets((MienBox){ box.left - x, box.top - y, box.right + x, box.bottom + y },
                        other);
}

/* Joins it with those that it touches. */
static void
add_feature(GArray *features, MienFeature feature)
{
  for (guint i = 0; i < features->len;) {
    MienFeature other = g_array_index(features, MienFeature, i);

    if (touches(feature, other.box)) {
      feature = (MienFeature){ mien_box_union(feature.box, other.box), feature.cues | other.cues };
      g_array_remove_index(features, i);
      i = 0;
    } else {
      i++;
    }
  }
  if (features->len < MOST_FEATURES)
    g_array_append_val(features, feature);
}

static int
compare_sides(gconstpointer first, gconstpointer second)
{
  double a = mien_box_side(*(const MienBox *)first);
  double b = mien_box_side(*(const MienBox *)second);

  return (a > b) - (a < b);
}

/* A box for each mesh that changes much, from the smallest to the largest. */
static GArray *
list_changes(Probe *probe)
{
  GArray *boxes = g_array_new(FALSE, FALSE, sizeof(MienBox));
  guint count = probe->from->model->rig->meshes->mesh_count;
  g_autofree double *strains = g_new(double, count);
  double most = 0;

  probe_run(probe);
  for (guint mesh = 0; mesh < count; mesh++) {
    strains[mesh] = measure_strain(probe, mesh);
    most = fmax(most, strains[mesh]);
  }
  for (guint mesh = 0, measured = 0; mesh < count && measured < MOST_MESHES; mesh++) {
    if (strains[mesh] <= LEAST_SHARE * most)
      continue;

    MienBox box = find_changed_paint(probe, mesh);
    if (!mien_box_is_empty(box))
      g_array_append_val(boxes, box);
    measured++;
  }
  g_array_sort(boxes, compare_sides);
  return boxes;
}

static void
add_changes(GArray *features, Probe *probe, MienCue cue)
{
  g_autoptr(GArray) boxes = list_changes(probe);

  for (guint i = 0; i < boxes->len; i++) {
    MienBox usual = g_array_index(boxes, MienBox, boxes->len * 3 / 4);
    MienBox box = g_array_index(boxes, MienBox, boxes->len - 1 - i);

    if (mien_box_side(box) < MOST_OUTSIZED * mien_box_side(usual))
      add_feature(features, (MienFeature){ box, cue });
  }
}

/* For a rig with ids of its own, such as "eye_open_2". */
static void
add_changes_by_name(GArray *features, const MienStillPose *rest, const char *word, MienCue cue)
{
  const MienRig *rig = rest->model->rig;
  g_auto(Probe) probe = probe_init(rest);

  for (guint i = 0; i < rig->parameter_count; i++) {
    g_autofree char *id = g_ascii_strdown(rig->parameters[i].id, -1);

    if (strstr(id, word))
      probe_push(&probe, (int)i);
  }
  add_changes(features, &probe, cue);
}

GArray *
mien_features_find_eyes(const MienStillPose *rest)
{
  GArray *features = g_array_new(FALSE, FALSE, sizeof(MienFeature));
  g_auto(Probe) blink = probe_init(rest);
  g_auto(Probe) gaze = probe_init(rest);

  probe_close(&blink, rest->model->blink_group);
  add_changes(features, &blink, MIEN_CUE_BLINK);
  probe_push_role(&gaze, MIEN_ID_EYE_BALL_X);
  probe_push_role(&gaze, MIEN_ID_EYE_BALL_Y);
  add_changes(features, &gaze, MIEN_CUE_GAZE);
  if (features->len == 0)
    add_changes_by_name(features, rest, "eye", MIEN_CUE_BLINK);
  return features;
}

GArray *
mien_features_find_mouths(const MienStillPose *rest)
{
  GArray *features = g_array_new(FALSE, FALSE, sizeof(MienFeature));
  g_auto(Probe) speech = probe_init(rest);

  probe_close(&speech, rest->model->lip_group);
  add_changes(features, &speech, MIEN_CUE_SPEECH);
  if (features->len == 0)
    add_changes_by_name(features, rest, "mouth", MIEN_CUE_SPEECH);
  return features;
}

MienBox
mien_features_find_closing(const MienStillPose *rest, const GArray *group)
{
  g_auto(Probe) probe = probe_init(rest);
  MienBox all = MIEN_BOX_EMPTY;

  probe_close(&probe, group);

  g_autoptr(GArray) boxes = list_changes(&probe);
  for (guint i = 0; i < boxes->len; i++)
    all = mien_box_union(all, g_array_index(boxes, MienBox, i));
  return all;
}

MienBox
mien_features_find_head(const MienStillPose *rest)
{
  guint count = rest->model->rig->meshes->mesh_count;
  g_auto(Probe) probe = probe_init(rest);
  MienBox head = MIEN_BOX_EMPTY;
  double most = 0;

  probe_push_role(&probe, MIEN_ID_ANGLE_X);
  probe_push_role(&probe, MIEN_ID_ANGLE_Y);
  probe_push_role(&probe, MIEN_ID_ANGLE_Z);
  probe_run(&probe);
  for (guint mesh = 0; mesh < count; mesh++)
    most = fmax(most, measure_motion(&probe, mesh));
  for (guint mesh = 0, measured = 0; mesh < count && measured < MOST_MESHES; mesh++) {
    if (measure_motion(&probe, mesh) > LEAST_SHARE * most) {
      head = mien_box_union(head, find_changed_paint(&probe, mesh));
      measured++;
    }
  }
  return head;
}
