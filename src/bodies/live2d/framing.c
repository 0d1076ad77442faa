#include "bodies/live2d/framing.h"

#define FAINTEST 0.1F
/* A vertex that moves less than this fraction of the largest motion is not part of an eye. */
#define LEAST_SHARE_OF_MOTION 0.3
/* A region wider than this fraction of the figure is more than the eyes. */
#define WIDEST_EYES 0.9

/* These are in spans: the width across both eyes. */
#define LEAST_ABOVE_EYES 1.2
#define MOST_ABOVE_EYES 1.9
#define HEADROOM 0.08
#define BELOW_EYES 1.55
#define CLOSE_UP_SIDE 2.15
#define FACE_BELOW_EYES 0.65
#define SPAN_OF_A_HEAD 0.6

static gboolean
is_empty(MienBox box)
{
  return !(box.right > box.left && box.bottom > box.top);
}

static void
add_point(MienBox *box, MienPoint point)
{
  if (isfinite(point.x) && isfinite(point.y))
    mien_box_add(box, point, 0);
}

static void
add_mesh(MienBox *box, const MienMeshFrame *frame, guint index)
{
  const MienMesh *mesh = &frame->set->meshes[index];

  for (guint i = 0; frame->mesh_tints[index].is_active && i < mesh->vertex_count; i++)
    add_point(box, frame->vertices[mesh->first_vertex + i]);
}

MienBox
mien_mesh_frame_bounds(const MienMeshFrame *frame, guint mesh)
{
  MienBox box = MIEN_BOX_EMPTY;

  add_mesh(&box, frame, mesh);
  return box;
}

static gboolean
shows(const MienMeshFrame *frame, guint mesh)
{
  return frame->mesh_tints[mesh].is_active && frame->mesh_tints[mesh].opacity > FAINTEST &&
         frame->set->meshes[mesh].index_count > 0;
}

/* The bounds of the visible vertices between two x coordinates. */
static MienBox
find_figure(const MienMeshFrame *frame, double left, double right)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (guint index = 0; index < frame->set->mesh_count; index++) {
    const MienMesh *mesh = &frame->set->meshes[index];

    for (guint i = 0; shows(frame, index) && i < mesh->vertex_count; i++) {
      MienPoint point = frame->vertices[mesh->first_vertex + i];

      if (point.x >= left && point.x <= right)
        add_point(&box, point);
    }
  }
  return box;
}

/* Adds the vertices that moved farther than `least`, and returns the largest motion. */
static double
add_moved(MienBox *box, const MienMeshFrame *open, const MienMeshFrame *shut, double least)
{
  double most = 0;

  for (guint index = 0; index < open->set->mesh_count; index++) {
    const MienMesh *mesh = &open->set->meshes[index];

    for (guint i = 0; shows(open, index) && shows(shut, index) && i < mesh->vertex_count; i++) {
      MienPoint from = open->vertices[mesh->first_vertex + i];
      double distance = mien_point_distance(from, shut->vertices[mesh->first_vertex + i]);

      most = fmax(most, distance);
      if (distance > least)
        add_point(box, from);
    }
  }
  return most;
}

/* Lids either move, or are one picture that is swapped for another. */
static MienBox
find_eyes(const MienMeshFrame *open, const MienMeshFrame *shut)
{
  MienBox box = MIEN_BOX_EMPTY;

  add_moved(&box, open, shut, LEAST_SHARE_OF_MOTION * add_moved(&box, open, shut, HUGE_VAL));
  if (!is_empty(box))
    return box;
  for (guint mesh = 0; mesh < open->set->mesh_count; mesh++) {
    if (shows(open, mesh) && !shows(shut, mesh))
      add_mesh(&box, open, mesh);
  }
  return box;
}

static MienBox
find_eyes_by_blinking(const MienModel *model, const MienMeshFrame *open,
                      const float *part_opacities)
{
  const MienRig *rig = model->rig;
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(rig);
  g_autofree double *values =
      g_memdup2(model->initial_values, rig->parameter_count * sizeof *values);

  for (guint i = 0; i < model->blink_group->len; i++) {
    int eye = g_array_index(model->blink_group, int, i);

    values[eye] = fmax(rig->parameters[eye].min, 0);
  }

  MienMeshFrame shut = mien_evaluator_run(evaluator, values, part_opacities);
  return find_eyes(open, &shut);
}

/* Where the eyes would be in the hit area of a head. */
static MienBox
guess_eyes(const MienModel *model, const MienMeshFrame *frame)
{
  for (guint i = 0; i < model->hit_areas->len; i++) {
    const MienHitArea *area = &g_array_index(model->hit_areas, MienHitArea, i);
    MienBox head = mien_mesh_frame_bounds(frame, area->mesh);
    MienBox eyes = MIEN_BOX_EMPTY;

    if (g_ascii_strcasecmp(area->name, "head") == 0 && !is_empty(head)) {
      mien_box_add(&eyes, mien_box_centre(head), SPAN_OF_A_HEAD * (head.right - head.left) / 2);
      return eyes;
    }
  }
  return MIEN_BOX_EMPTY;
}

static MienBox
square_from(double middle, double top, double side)
{
  return (MienBox){ middle - side / 2, top, middle + side / 2, top + side };
}

/* With no face found, frames the top of a tall figure, or all of a wide one. */
static MienLandmarks
frame_figure(MienBox figure)
{
  double side = figure.right - figure.left;
  double spare = fmax(side - (figure.bottom - figure.top), 0);
  MienBox square = square_from(mien_box_centre(figure).x, figure.top - spare / 2, side);

  return (MienLandmarks){ square, square, square };
}

static MienLandmarks
find_landmarks(const MienModel *model, MienEvaluator *evaluator, const float *part_opacities)
{
  MienMeshFrame frame = mien_evaluator_run(evaluator, model->initial_values, part_opacities);
  MienBox figure = find_figure(&frame, model->rig->canvas.left, model->rig->canvas.right);
  MienBox eyes = find_eyes_by_blinking(model, &frame, part_opacities);

  if (is_empty(eyes) || eyes.right - eyes.left > WIDEST_EYES * (figure.right - figure.left))
    eyes = guess_eyes(model, &frame);
  if (is_empty(eyes))
    return frame_figure(is_empty(figure) ? model->rig->canvas : figure);

  MienPoint centre = mien_box_centre(eyes);
  double span = eyes.right - eyes.left;
  double crown = find_figure(&frame, eyes.left, eyes.right).top;
  double above =
      mien_clamp((centre.y - crown) / span + HEADROOM, LEAST_ABOVE_EYES, MOST_ABOVE_EYES);

  eyes.bottom = centre.y + FACE_BELOW_EYES * span;
  return (MienLandmarks){
    eyes, square_from(centre.x, centre.y - above * span, (above + BELOW_EYES) * span),
    square_from(centre.x, centre.y - LEAST_ABOVE_EYES * span, CLOSE_UP_SIDE * span)
  };
}

void
mien_model_find_landmarks(MienModel *model)
{
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(model->rig);
  g_autofree float *opacities = mien_model_dup_rest_opacities(model);

  model->landmarks = find_landmarks(model, evaluator, opacities);

  MienMeshFrame frame = mien_evaluator_run(evaluator, model->initial_values, opacities);
  MienBox face = model->landmarks.face;
  for (guint mesh = 0; mesh < frame.set->mesh_count; mesh++) {
    MienBox bounds = mien_mesh_frame_bounds(&frame, mesh);
    MienPoint centre = mien_box_centre(bounds);

    if (shows(&frame, mesh) && bounds.right - bounds.left <= face.right - face.left &&
        mien_box_meets(face, (MienBox){ centre.x, centre.y, centre.x, centre.y }))
      g_array_append_val(model->face_meshes, mesh);
  }
}
