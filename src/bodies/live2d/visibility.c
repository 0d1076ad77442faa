#include "bodies/live2d/visibility.h"

#include "bodies/live2d/occlusion.h"
#include "bodies/live2d/silhouette.h"

/* Skin and hair are at most this many faces wide. Anything wider is a body or a backdrop. */
#define WIDEST_HEAD 4
/* Shares of what shows at rest. Shut eyes alone take away most of the features. */
#define LEAST_FEATURES 0.2
#define LEAST_HEAD 0.4
/* The face's middle stays this far inside the close-up, in its sides. */
#define MARGIN 0.17
#define SMALLEST_SCALE 0.45
#define LARGEST_SCALE 1.8

/* What is drawn where a face should be. It goes by place, since a rig may swap one drawing of a
 * face for another. */
typedef struct {
  double features; /* how many small meshes */
  double head;     /* those over its middle, of which the ones of a head's size weigh most */
} Paint;

typedef struct {
  guint mesh;
  MienBox bounds;
} Feature;

struct MienFaceTracker {
  MienBox face, close_up;
  Paint paint;
  GArray *features;
  MienOcclusion *occlusion;
  gboolean *showed; /* for each mesh */
};

static double
opacity_of(const MienMeshFrame *frame, guint mesh)
{
  return mien_mesh_frame_shows(frame, mesh) ? fmin(frame->mesh_tints[mesh].opacity, 1) : 0;
}

static double
diagonal_of(MienBox box)
{
  return mien_length(mien_box_width(box), mien_box_height(box));
}

static gboolean
is_feature(MienBox bounds, MienBox face)
{
  return diagonal_of(bounds) <= diagonal_of(face) && mien_box_holds(face, mien_box_centre(bounds));
}

static Paint
measure_paint(const MienMeshFrame *frame, MienBox face)
{
  Paint paint = { 0 };

  for (guint mesh = 0; mesh < frame->set->mesh_count; mesh++) {
    double opacity = opacity_of(frame, mesh);

    if (opacity == 0)
      continue;

    MienBox bounds = mien_mesh_frame_bounds(frame, mesh);
    double faces = diagonal_of(bounds) / diagonal_of(face);
    if (is_feature(bounds, face))
      paint.features += opacity;
    if (faces < WIDEST_HEAD && mien_box_holds(bounds, mien_box_centre(face)))
      paint.head += opacity * faces * (WIDEST_HEAD - faces);
  }
  return paint;
}

/* The first step that is in front of the face. A third of the features may be later still, as brows
 * that show through hair are. A figure with none has nothing in front. */
static guint
find_front(const MienMeshFrame *frame, MienBox face, Paint paint)
{
  guint first = frame->step_count;

  for (double passed = 0; first > 0 && passed < paint.features / 3; first--) {
    MienMeshStep step = frame->steps[first - 1];

    if (step.kind == MIEN_MESH_STEP_DRAW &&
        is_feature(mien_mesh_frame_bounds(frame, step.index), face))
      passed += opacity_of(frame, step.index);
  }
  return first;
}

/* A figure with no face is followed by whatever its portrait shows. */
static GArray *
list_features(const MienModel *model, const MienMeshFrame *rest)
{
  GArray *features = g_array_new(FALSE, FALSE, sizeof(Feature));

  for (guint i = 0; i < model->face_meshes->len; i++) {
    guint mesh = g_array_index(model->face_meshes, guint, i);

    g_array_append_vals(features, &(Feature){ mesh, mien_mesh_frame_bounds(rest, mesh) }, 1);
  }
  for (guint mesh = 0; model->face_meshes->len == 0 && mesh < rest->set->mesh_count; mesh++) {
    Feature feature = { mesh, mien_mesh_frame_bounds(rest, mesh) };

    if (mien_mesh_frame_shows(rest, mesh) &&
        mien_box_meets(feature.bounds, model->landmarks.close_up))
      g_array_append_val(features, feature);
  }
  return features;
}

MienFaceTracker *
mien_face_tracker_new(const MienModel *model, const MienMeshFrame *rest)
{
  MienFaceTracker *tracker = g_new(MienFaceTracker, 1);

  *tracker = (MienFaceTracker){
    .face = model->landmarks.face,
    .close_up = model->landmarks.close_up,
    .paint = measure_paint(rest, model->landmarks.face),
    .features = list_features(model, rest),
    .showed = g_new(gboolean, rest->set->mesh_count),
  };
  for (guint mesh = 0; mesh < rest->set->mesh_count; mesh++)
    tracker->showed[mesh] = mien_mesh_frame_shows(rest, mesh);
  tracker->occlusion =
      mien_occlusion_new(rest, find_front(rest, tracker->face, tracker->paint), tracker->face);
  return tracker;
}

void
mien_face_tracker_free(MienFaceTracker *tracker)
{
  g_array_unref(tracker->features);
  mien_occlusion_free(tracker->occlusion);
  g_free(tracker->showed);
  g_free(tracker);
}

/* The mean shift of the features that still show, in the rig's units. The scale is that of the one
 * that has changed least, since a blink shrinks some and a zoom all. */
static MienFacePlace
follow_features(const MienFaceTracker *tracker, const MienMeshFrame *frame)
{
  double x = 0;
  double y = 0;
  double total = 0;
  double scale = 0;

  for (guint i = 0; i < tracker->features->len; i++) {
    const Feature *feature = &g_array_index(tracker->features, Feature, i);
    MienBox bounds = mien_mesh_frame_bounds(frame, feature->mesh);
    double weight = diagonal_of(feature->bounds);
    double ratio = diagonal_of(bounds) / weight;

    if (!mien_mesh_frame_shows(frame, feature->mesh) || !isfinite(ratio))
      continue;
    x += weight * (mien_box_centre(bounds).x - mien_box_centre(feature->bounds).x);
    y += weight * (mien_box_centre(bounds).y - mien_box_centre(feature->bounds).y);
    if (total == 0 || fabs(ratio - 1) < fabs(scale - 1))
      scale = ratio;
    total += weight;
  }
  if (total == 0)
    return (MienFacePlace){ .scale = 1 };
  return (MienFacePlace){ .shift = mien_point(x / total, y / total), .scale = scale };
}

MienFacePlace
mien_face_tracker_locate(const MienFaceTracker *tracker, const MienMeshFrame *frame)
{
  double side = mien_box_width(tracker->close_up);

  if (tracker->features->len == 0 || !(side > 0))
    return (MienFacePlace){ .shows = TRUE, .scale = 1 };

  MienFacePlace place = follow_features(tracker, frame);
  MienPoint by = place.shift;
  MienBox rest = tracker->face;
  MienBox face = { rest.left + by.x, rest.top + by.y, rest.right + by.x, rest.bottom + by.y };
  Paint paint = measure_paint(frame, face);
  place.shift = mien_point(by.x / side, by.y / side);
  /* A shift that is not finite would spread to every parameter. */
  place.shows =
      isfinite(place.shift.x + place.shift.y) &&
      paint.features >= LEAST_FEATURES * tracker->paint.features &&
      paint.head >= LEAST_HEAD * tracker->paint.head &&
      !mien_occlusion_hides(tracker->occlusion, frame, find_front(frame, face, paint), face);
  return place;
}

gboolean
mien_face_tracker_is_in_frame(const MienFaceTracker *tracker, const MienMeshFrame *frame)
{
  MienFacePlace place = mien_face_tracker_locate(tracker, frame);
  double side = mien_box_width(tracker->close_up);
  MienPoint rest = mien_box_centre(tracker->face);
  MienBox room = mien_box_grow(tracker->close_up, -MARGIN * side);

  /* A face that rests near the edge is not at fault for staying there. */
  mien_box_add(&room, rest, MARGIN * side);
  return place.shows && place.scale >= SMALLEST_SCALE && place.scale <= LARGEST_SCALE &&
         mien_box_holds(room,
                        mien_point(rest.x + place.shift.x * side, rest.y + place.shift.y * side));
}

gboolean
mien_face_tracker_finds_hole(const MienFaceTracker *tracker, const MienMeshFrame *frame)
{
  guint lost = 0;
  guint gained = 0;

  for (guint mesh = 0; mesh < frame->set->mesh_count; mesh++) {
    lost += tracker->showed[mesh] && !frame->mesh_tints[mesh].is_active ? 1 : 0;
    gained += !tracker->showed[mesh] && mien_mesh_frame_shows(frame, mesh) ? 1 : 0;
  }
  return lost > 0 && gained == 0;
}
