#include "bodies/live2d/framing.h"

#include "bodies/live2d/face-finder.h"
#include "bodies/live2d/silhouette.h"
#include "motion/parameter.h"

#define SURVEY_CELLS 96
#define FIGURE_CELLS 160
#define HEAD_CELLS 48
#define MOST_RAGGED_CUT 5 /* in cells */
#define STEADY_WIDTH 0.95
#define LEAST_FILL_ABOVE_CUT 0.7

/* These are in spans: the width across both eyes. */
#define LEAST_ABOVE_EYES 1.15
#define MOST_ABOVE_EYES 1.7
#define CROPPED_ABOVE_EYES 1.4 /* through a tall hat, or against scenery */
#define HEADROOM 0.1
#define THINNEST_CROWN 0.1
#define BELOW_EYES 1.55
#define WIDEST_PORTRAIT 3.05
#define CLOSE_UP_ABOVE_EYES 1.05
#define CLOSE_UP_SIDE 2.2
#define LEAST_BELOW_EYES 0.6
#define LONGEST_BUST 3.0 /* below the eyes */
#define NARROWEST_CUT 0.8
#define LONG_CUT 1.5

/* These are fractions of the canvas's longer side. */
#define SMALLEST_FIGURE 0.7
#define EDGE 0.02
#define MOST_BLEED 0.5
/* Of the figure's. */
#define MARGIN 0.05

/* The motion that a cut must stay hidden through, as a fraction of each parameter's range. */
static const struct {
  const char *id;
  double reach;
} SWAYS[] = {
  { MIEN_ID_ANGLE_X, 0.25 },   { MIEN_ID_ANGLE_Y, 0.25 },   { MIEN_ID_ANGLE_Z, 0.25 },
  { "ParamBodyAngleX", 0.25 }, { "ParamBodyAngleY", 0.25 }, { "ParamBodyAngleZ", 0.25 },
  { MIEN_ID_BREATH, 1 },
};

static MienBox
square_from(double middle, double top, double side)
{
  return (MienBox){ middle - side / 2, top, middle + side / 2, top + side };
}

/* The figure with its scenery, on the canvas or off it. The first pass finds where to look. */
static MienSilhouette *
trace_figure(const MienMeshFrame *frame, MienBox canvas, MienBox face)
{
  MienBox reach = mien_box_grow(mien_box_union(canvas, face), mien_box_side(canvas));
  MienBox meshes = MIEN_BOX_EMPTY;

  for (guint mesh = 0; mesh < frame->set->mesh_count; mesh++) {
    if (mien_mesh_frame_shows(frame, mesh))
      meshes = mien_box_union(meshes, mien_mesh_frame_bounds(frame, mesh));
  }

  g_autoptr(MienSilhouette) survey =
      mien_silhouette_new(frame, mien_box_intersection(meshes, reach), SURVEY_CELLS);
  mien_silhouette_drop_strays(survey, face, canvas);
  return mien_silhouette_new(
      frame, mien_box_grow(mien_silhouette_bounds(survey, MIEN_BOX_ALL), survey->cell),
      FIGURE_CELLS);
}

/* The most that a vertex in a box is higher in one frame than in another. */
static double
measure_rise(const MienMeshFrame *from, const MienMeshFrame *to, MienBox box)
{
  double rise = 0;

  for (guint mesh = 0; mesh < from->set->mesh_count; mesh++) {
    const MienMesh *own = &from->set->meshes[mesh];

    if (!mien_mesh_frame_shows(from, mesh) || !mien_mesh_frame_shows(to, mesh))
      continue;
    for (guint i = own->first_vertex; i < own->first_vertex + own->vertex_count; i++) {
      if (mien_box_holds(box, from->vertices[i]))
        rise = fmax(rise, from->vertices[i].y - to->vertices[i].y);
    }
  }
  return rise;
}

/* How far an edge lifts when the figure breathes, nods and leans. Those seldom peak together. */
static double
measure_sway(const MienStillPose *rest, const MienMeshFrame *frame, MienBox edge)
{
  g_autoptr(MienStillPose) pose = mien_still_pose_copy(rest);
  double total = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(SWAYS); i++) {
    int index = mien_model_find_in_role(rest->model, SWAYS[i].id);
    double rise = 0;

    for (int sign = -1; index >= 0 && sign <= 1; sign += 2) {
      const MienRigParameter *own = &rest->model->rig->parameters[index];

      pose->values[index] += sign * SWAYS[i].reach * (own->max - own->min);

      MienMeshFrame moved = mien_still_pose_evaluate(pose);
      rise = fmax(rise, measure_rise(frame, &moved, edge));
      pose->values[index] = rest->values[index];
    }
    total = hypot(total, rise);
  }
  return total;
}

/* The cells that are a number of rows above a box's last. */
static MienBox
row_above(const MienSilhouette *grid, MienBox box, int rows)
{
  return (MienBox){ box.left, box.bottom - (rows + 1) * grid->cell, box.right,
                    box.bottom - rows * grid->cell };
}

/* How many rows above its end the art is that wide and widens no more, or else 0. */
static int
find_level_row(const MienSilhouette *figure, MienBox art, double width)
{
  for (int rows = 1; rows <= MOST_RAGGED_CUT; rows++) {
    double area = mien_silhouette_area(figure, row_above(figure, art, rows));
    double next = mien_silhouette_area(figure, row_above(figure, art, rows + 1));

    if (area > width * figure->cell && area > STEADY_WIDTH * next)
      return rows;
  }
  return 0;
}

/* A body goes on above its cut, where a shadow or a name plate does not. */
static gboolean
ends_a_body(const MienSilhouette *figure, MienBox art, double span)
{
  MienBox last = row_above(figure, art, 1);
  MienBox above = { art.left, last.bottom - span, art.right, last.bottom };

  return mien_silhouette_area(figure, above) / span >
         LEAST_FILL_ABOVE_CUT * mien_silhouette_area(figure, last) / figure->cell;
}

/* The row where art is cut off, or an empty box. A long, sharp edge is a cut. A short or ragged one
 * may be feet or a hem, and needs another sign. */
static MienBox
find_cut(const MienSilhouette *figure, MienBox canvas, const MienModelFace *face)
{
  MienBox art = mien_silhouette_bounds(figure, MIEN_BOX_ALL);
  int level =
      find_level_row(figure, art, fmax(NARROWEST_CUT * face->span, mien_box_width(art) / 3));
  gboolean is_sharp = level == 1 && find_level_row(figure, art, LONG_CUT * face->span) == 1 &&
                      ends_a_body(figure, art, face->span);
  gboolean is_short = art.bottom - face->centre.y < LONGEST_BUST * face->span;
  gboolean meets_edge = fabs(art.bottom - canvas.bottom) < EDGE * mien_box_side(canvas);

  if (!is_sharp && (level > 0) + is_short + meets_edge < 2)
    return MIEN_BOX_EMPTY;
  return mien_silhouette_bounds(figure, row_above(figure, art, MAX(level, 1)));
}

/* Artists paint on below the canvas, so that the ragged end of a half figure never shows. */
static gboolean
bleeds(MienBox art, MienBox canvas, const MienModelFace *face)
{
  double beyond = art.bottom - canvas.bottom;

  return beyond > EDGE * mien_box_side(canvas) && beyond < MOST_BLEED * mien_box_height(canvas) &&
         mien_box_holds(mien_box_grow(canvas, -face->span), face->centre);
}

static double
find_floor(const MienStillPose *rest, const MienMeshFrame *frame, const MienSilhouette *figure,
           const MienModelFace *face)
{
  MienBox canvas = rest->model->rig->canvas;
  MienBox cut = find_cut(figure, canvas, face);
  MienBox edge = mien_box_grow(cut, face->span / 8);
  double floor = HUGE_VAL;

  edge.bottom = HUGE_VAL;
  if (!mien_box_is_empty(cut))
    floor = cut.bottom - measure_sway(rest, frame, edge);
  if (bleeds(mien_silhouette_bounds(figure, MIEN_BOX_ALL), canvas, face))
    floor = fmin(floor, canvas.bottom);
  return fmax(floor, face->centre.y + LEAST_BELOW_EYES * face->span);
}

/* In spans. It has the whole head if that is not too tall. */
static double
measure_above_eyes(const MienMeshFrame *frame, const MienModelFace *face)
{
  MienPoint eyes = face->centre;
  MienBox above = { eyes.x - face->span, eyes.y - MOST_ABOVE_EYES * face->span, eyes.x + face->span,
                    eyes.y };
  g_autoptr(MienSilhouette) head = mien_silhouette_new(frame, above, HEAD_CELLS);

  /* A stray lock or the tip of an ear may be cropped. */
  for (int rows = 0; rows < head->height - 1; rows++) {
    MienBox row = row_above(head, above, rows);

    if (mien_silhouette_area(head, row) < THINNEST_CROWN * face->span * head->cell)
      return fmax((eyes.y - row.bottom) / face->span + HEADROOM, LEAST_ABOVE_EYES);
  }
  return CROPPED_ABOVE_EYES;
}

/* Keeps above a floor, mostly by closing in and a little by looking up. */
static MienBox
compose(const MienModelFace *face, double above, double side, double floor)
{
  double top = face->centre.y - above * face->span;
  double excess = fmax(top + side * face->span - floor, 0);

  return square_from(face->centre.x, top - excess / 4, side * face->span - 3 * excess / 4);
}

/* The canvas, unless the art is cut off, overflows it or is lost in it. */
static MienBox
compose_whole(MienBox canvas, MienBox art, double floor)
{
  MienBox roomy = mien_box_grow(art, MARGIN * mien_box_side(art));
  MienBox loose = mien_box_grow(canvas, EDGE * mien_box_side(canvas));
  gboolean fits = mien_box_holds(loose, mien_box_corner(art, 0)) &&
                  mien_box_holds(loose, mien_box_corner(art, 3));

  if (isinf(floor))
    return fits && mien_box_side(art) > SMALLEST_FIGURE * mien_box_side(canvas) ? canvas : roomy;
  roomy.bottom = floor;
  return square_from(mien_box_centre(roomy).x, floor - mien_box_side(roomy), mien_box_side(roomy));
}

/* With no face found, frames the top of a tall figure, or all of a wide one. */
static MienLandmarks
frame_figure(const MienSilhouette *figure, MienBox view, MienBox canvas)
{
  MienBox art = mien_silhouette_bounds(figure, MIEN_BOX_ALL);
  MienBox shown = mien_silhouette_bounds(figure, view);
  MienBox box = mien_box_is_empty(shown) ? art : shown;
  double side = mien_box_width(box);
  double spare = fmax(side - mien_box_height(box), 0);
  MienBox square = square_from(mien_box_centre(box).x, box.top - spare / 2, side);

  return (MienLandmarks){ square, square, square, compose_whole(canvas, art, HUGE_VAL), HUGE_VAL };
}

static MienLandmarks
frame_face(const MienStillPose *rest, const MienMeshFrame *frame, const MienSilhouette *figure,
           const MienModelFace *face)
{
  MienBox art = mien_silhouette_bounds(figure, MIEN_BOX_ALL);
  double floor = find_floor(rest, frame, figure, face);
  double above = measure_above_eyes(frame, face);
  /* A small creature ends above where shoulders would. */
  double end = fmin(floor, fmax(art.bottom, face->box.bottom) + 2 * HEADROOM * face->span);
  MienBox box = face->box;

  box.bottom = fmin(box.bottom, floor);
  return (MienLandmarks){
    box,
    compose(face, above, fmin(above + BELOW_EYES, WIDEST_PORTRAIT), end),
    compose(face, CLOSE_UP_ABOVE_EYES, CLOSE_UP_SIDE, end),
    compose_whole(rest->model->rig->canvas, art, floor),
    floor,
  };
}

static void
list_face_meshes(MienModel *model, const MienMeshFrame *frame)
{
  MienBox face = model->landmarks.face;

  for (guint mesh = 0; mesh < frame->set->mesh_count; mesh++) {
    MienBox bounds = mien_mesh_frame_bounds(frame, mesh);

    if (mien_mesh_frame_shows(frame, mesh) && mien_box_width(bounds) <= mien_box_width(face) &&
        mien_box_holds(face, mien_box_centre(bounds)))
      g_array_append_val(model->face_meshes, mesh);
  }
}

MienModelFace
mien_model_find_landmarks(MienModel *model, const MienManifest *manifest, const MienClip *idle)
{
  g_autoptr(MienStillPose) rest = mien_still_pose_new(model, idle);
  MienMeshFrame frame = mien_still_pose_evaluate(rest);
  MienFramingHints hints = mien_framing_hints_read(model, manifest, &frame);
  MienModelFace face = mien_model_face_find(rest, &frame, &hints);
  g_autoptr(MienSilhouette) figure = trace_figure(&frame, model->rig->canvas, face.box);

  if (mien_silhouette_area(figure, MIEN_BOX_ALL) == 0)
    return face;
  model->landmarks = isnormal(face.span) ? frame_face(rest, &frame, figure, &face)
                                         : frame_figure(figure, hints.view, model->rig->canvas);
  list_face_meshes(model, &frame);
  return face;
}
