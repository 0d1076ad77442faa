#include "face/seating.h"

#include "face/eye.h"

#define CELLS MIEN_MASK_CELLS

/* Eye radii, in the box's units. A face that is free to go anywhere should be ample, and one for
 * which a drawing is changed gets the usual size. */
#define MODEST_EYE 4.9
#define AMPLE_EYE 5.6
#define USUAL_EYE 6.3
#define LARGEST_EYE 8.2
#define LARGEST_DRAWN_EYE 13.0

/* The ellipse that a face needs, in eye radii. */
#define HALF_HEIGHT 2.58
#define ASPECT 1.3
/* From the middle of a face to the top of its brows, and to the line of its eyes. */
#define BROW_TOP 2.35
#define EYE_LINE 0.3

/* The room that a place must have more of, for each unit that it is from the ideal one. */
#define PULL_ACROSS 0.2
#define PULL_DOWN 0.07
/* A face far to the side of a drawing's middle looks like an accident, the more so if it is small.
 * The least that there can be may be this far, and it may go further as its room grows. */
#define FARTHEST_ASIDE 4.5
#define ASIDE_FOR_ROOM 2.0

/* The widest gap in a line that still encloses a hole. */
#define OPEN_GAP 11.0
#define SMALLEST_MOTIF 15.0
#define MOTIF_MARGIN 2.6
#define PORTRAIT_RADIUS 40.0
#define PORTRAIT_HEAD 32.0
#define NARROWEST_HEAD 23.0
#define EMBLEM_WIDTH 64.0
#define EMBLEM_HEIGHT 39.0
#define EMBLEM_MARGIN 5.5

typedef struct {
  const MienDrawingMap *map;
  MienMaskExtent extent; /* of the silhouette */
  MienMask silhouette;
  MienMask ground; /* calm, and solid */
  MienMask holes;  /* clear, and enclosed or nearly so */
} Survey;

static MienSeat
seat_at(MienPoint centre, double eye_radius, double depth)
{
  depth = mien_clamp(depth, HALF_HEIGHT * eye_radius, 3.2 * eye_radius);
  /* With little room, a full turn would carry the face over what is round it. */
  return (MienSeat){ centre, ASPECT * depth, depth, eye_radius,
                     0.55 * mien_smoothstep(3.2, 2.7, depth / eye_radius) };
}

static MienMask
mask_of_seat(MienSeat seat)
{
  double radius = HALF_HEIGHT * seat.eye_radius;

  return mien_mask_of_ellipse(seat.centre, ASPECT * radius, radius);
}

/* The share of one mask that is in another. */
static double
share_in(MienMask mask, const MienMask *other)
{
  double area = mien_mask_extent(&mask).area;

  mien_mask_intersect(&mask, other);
  return area > 0 ? mien_mask_extent(&mask).area / area : 0;
}

static void
survey_init(Survey *survey, const MienDrawingMap *map)
{
  survey->map = map;
  survey->silhouette = mien_drawing_silhouette(map);
  survey->extent = mien_mask_extent(&survey->silhouette);
  /* A drawing may be nothing but eyes. */
  if (survey->extent.area <= 0)
    survey->extent = (MienMaskExtent){ 0, MIEN_BOX_MIDDLE,
                                       mien_box_around(MIEN_BOX_MIDDLE, MIEN_LONGEST_SIDE / 2) };
  survey->ground = map->calm;
  mien_mask_intersect(&survey->ground, &map->solid);
  survey->holes = map->inked;
  mien_mask_enclose(&survey->holes, OPEN_GAP);
  mien_mask_subtract(&survey->holes, &map->solid);
}

/* The largest face that an area has room for, near the middle and a little above. Its eye radius
 * is 0 if that would be under `least`. */
static MienSeat
best_seat_in(const Survey *survey, const MienMask *area, double least)
{
  g_autofree float *depths = mien_mask_depths(area, ASPECT);
  double x = (survey->extent.centre.x + mien_box_centre(survey->extent.bounds).x) / 2;
  double y = survey->extent.centre.y - 0.06 * mien_box_height(survey->extent.bounds);
  double best = -HUGE_VAL;
  MienSeat seat = { 0 };

  for (int cell = 0; cell < CELLS; cell++) {
    if (depths[cell] < HALF_HEIGHT * least)
      continue;

    MienPoint point = mien_cell_centre(cell);
    double score = fmin(depths[cell], 3.2 * LARGEST_EYE) - PULL_ACROSS * fabs(point.x - x) -
                   PULL_DOWN * fabs(point.y - y);

    if (score > best &&
        fabs(point.x - x) <=
            FARTHEST_ASIDE + ASIDE_FOR_ROOM * (depths[cell] - HALF_HEIGHT * MODEST_EYE)) {
      /* A small face uses all of its room, and a large one leaves some round it. */
      double eye = mien_clamp(USUAL_EYE, depths[cell] / 2.94, depths[cell] / HALF_HEIGHT);

      best = score;
      seat = seat_at(point, fmin(eye, LARGEST_EYE), depths[cell]);
    }
  }
  return seat;
}

/* Tints every closed hole, and the one under the face, which may be a little open. */
static void
fill_holes(MienSeating *seating, const Survey *survey, const MienMask *under_face)
{
  MienMask open = survey->holes;
  MienMask closed = survey->map->solid;
  MienMask inside = survey->map->solid;

  mien_mask_enclose(&closed, 0);
  seating->fill = closed;
  for (int cell = 0; cell < CELLS; cell++) {
    if (under_face->cells[cell] && open.cells[cell]) {
      mien_mask_take_region(&open, cell, &closed);
      mien_mask_add(&seating->fill, &closed);
    }
  }
  mien_mask_add(&inside, &seating->fill);
  mien_mask_subtract(&seating->fill, &survey->map->solid);

  /* It reaches under the lines round it, so that no seam shows, but never out past them. */
  mien_mask_enclose(&seating->fill, 0);
  mien_mask_grow(&seating->fill, 2.5);
  mien_mask_enclose(&inside, 0);
  mien_mask_grow(&inside, -0.7);
  mien_mask_intersect(&seating->fill, &inside);
  seating->backing = MIEN_BACKING_FILL;
}

static gboolean
seat_in_clear_place(MienSeating *seating, const Survey *survey, double least)
{
  MienMask hollow = survey->holes;

  mien_mask_intersect(&hollow, &survey->map->calm);

  MienSeat on_ground = best_seat_in(survey, &survey->ground, least);
  MienSeat in_hole = best_seat_in(survey, &hollow, least);

  seating->seat = in_hole.eye_radius > 1.15 * on_ground.eye_radius ? in_hole : on_ground;
  if (seating->seat.eye_radius > on_ground.eye_radius) {
    MienMask under_face = mask_of_seat(seating->seat);

    fill_holes(seating, survey, &under_face);
  }
  return seating->seat.eye_radius > 0;
}

/* The live eyes land on the drawn ones, and are as large as those where their spacing allows. */
static void
seat_on_drawn_eyes(MienSeating *seating, const MienDrawnFace *face)
{
  MienPoint left = mien_box_centre(face->eyes[MIEN_LEFT]);
  MienPoint right = mien_box_centre(face->eyes[MIEN_RIGHT]);
  double half = (right.x - left.x) / 2;
  double drawn = (mien_box_size(face->eyes[MIEN_LEFT]) + mien_box_size(face->eyes[MIEN_RIGHT])) / 4;
  double unit =
      mien_clamp(mien_clamp(drawn / 1.07, fmin(half / 1.8, 1.15 * LARGEST_EYE), half / 1.2),
                 MIEN_LEAST_EYE_RADIUS, LARGEST_DRAWN_EYE);
  MienPoint centre = mien_point((left.x + right.x) / 2, (left.y + right.y) / 2 + EYE_LINE * unit);
  MienFaceFit *fit = &seating->fit;

  fit->eye_x = half / unit;
  fit->eye_y = -EYE_LINE;
  fit->eye_rise = (left.y - right.y) / 2 / unit;
  fit->has_nose = !mien_box_is_empty(face->nose);
  if (!mien_box_is_empty(face->mouth)) {
    fit->mouth_growth = mien_clamp(mien_box_width(face->mouth) / (1.9 * unit) - 1, 0, 0.4);
    fit->mouth_x = (mien_box_centre(face->mouth).x - centre.x) / unit;
    fit->mouth_y =
        fmax((mien_lerp(face->mouth.top, face->mouth.bottom, 0.3) - centre.y) / unit, 0.9);
  }
  if (fit->has_nose)
    fit->mouth_y = fmax(fit->mouth_y, fmax((face->nose.bottom - centre.y) / unit + 0.45, 0.9));

  /* The artist has shown that there is room, so the face need not shrink to fit. */
  seating->seat = seat_at(centre, unit, 0);
  seating->seat.radius_x = (fit->eye_x + 2.1) * unit;
  seating->seat.radius_y = fmax(fit->mouth_y + 1.5, 2.9) * unit;
  seating->seat.stiffness = fit->has_nose ? 0.7 : 0.55;
}

/* A beak with no clear room under it is all the mouth that a face has. */
static gboolean
has_room_for_mouth(const Survey *survey, const MienSeating *seating)
{
  double unit = seating->seat.eye_radius;
  double y = seating->seat.centre.y + seating->fit.mouth_y * unit;

  for (int i = 0; i < 15; i++) {
    int row = i / 5;

    if (!survey->map->calm.cells[mien_cell_at(seating->seat.centre.x + 0.3 * (i % 5 - 2) * unit,
                                              y + (0.1 + 0.28 * row) * unit)] ||
        !survey->silhouette.cells[mien_cell_at(seating->seat.centre.x, y + 0.7 * unit)])
      return FALSE;
  }
  return TRUE;
}

/* Without eyes to go by, the face goes over the named mouth, or in the middle of the named layer.
 */
static void
seat_by_names(MienSeating *seating, const MienDrawnFace *face)
{
  gboolean has_mouth = !mien_box_is_empty(face->mouth);
  gboolean has_layer = !mien_box_is_empty(face->layer);
  MienPoint centre = mien_box_centre(has_mouth ? face->mouth : face->layer);
  double unit = has_layer
                    ? fmin(mien_box_width(face->layer) / ASPECT, mien_box_height(face->layer)) / 2 /
                          HALF_HEIGHT
                    : USUAL_EYE;

  unit = mien_clamp(unit, AMPLE_EYE, LARGEST_EYE);
  seating->seat = seat_at(mien_point(centre.x, centre.y - has_mouth * 1.3 * unit), unit, 0);
}

static void
transform_box(MienBox *box, const MienMatrix *matrix)
{
  *box = (MienBox){ box->left * matrix->xx + matrix->x0, box->top * matrix->yy + matrix->y0,
                    box->right * matrix->xx + matrix->x0, box->bottom * matrix->yy + matrix->y0 };
}

/* A clip round all of the drawing is one more group. */
static gboolean
can_be_cropped(const GArray *subpaths)
{
  for (guint i = 0; i < subpaths->len; i++) {
    int depth = 1;

    for (const MienPartGroup *group = g_array_index(subpaths, MienSubpath, i).part->group; group;
         group = group->parent)
      depth++;
    if (depth > MIEN_MAX_GROUP_DEPTH)
      return FALSE;
  }
  return TRUE;
}

/* A whole figure has a head too small to act with, so it is enlarged and cropped round that. */
static void
crop_to_portrait(MienSeating *seating, MienDrawnFace *face)
{
  MienPoint left = mien_box_centre(face->eyes[MIEN_LEFT]);
  MienPoint right = mien_box_centre(face->eyes[MIEN_RIGHT]);
  MienPoint from = mien_point_lerp(left, right, 0.5);
  double scale = PORTRAIT_HEAD / face->width;

  if (face->width >= NARROWEST_HEAD || !can_be_cropped(seating->subpaths))
    return;

  seating->backing = MIEN_BACKING_PORTRAIT;
  seating->body = mien_box_around(MIEN_BOX_MIDDLE, PORTRAIT_RADIUS);
  seating->matrix = mien_matrix_move(mien_matrix_scale(MIEN_IDENTITY, scale, scale, from),
                                     MIEN_BOX / 2 - from.x, MIEN_BOX / 2 - 2 - from.y);
  transform_box(&face->eyes[MIEN_LEFT], &seating->matrix);
  transform_box(&face->eyes[MIEN_RIGHT], &seating->matrix);
  transform_box(&face->nose, &seating->matrix);
  transform_box(&face->mouth, &seating->matrix);
}

static gboolean
seat_on_drawn_face(MienSeating *seating, const Survey *survey, gboolean is_pinned)
{
  MienDrawnFace face = mien_drawn_face_find(seating->subpaths, survey->map, &survey->silhouette);

  if (!mien_box_is_empty(face.eyes[MIEN_LEFT]) && !face.is_named && !is_pinned)
    crop_to_portrait(seating, &face);
  if (!mien_box_is_empty(face.eyes[MIEN_LEFT]))
    seat_on_drawn_eyes(seating, &face);
  else if (face.is_named)
    seat_by_names(seating, &face);
  else
    return FALSE;

  seating->is_on_skin = !face.is_named;
  seating->fit.hides_mouth =
      seating->fit.has_nose && mien_box_is_empty(face.mouth) &&
      (seating->backing == MIEN_BACKING_PORTRAIT || !has_room_for_mouth(survey, seating));
  return TRUE;
}

/* The calm area that takes up most of a drawing, with the motif that it surrounds. */
static MienMask
find_field(const Survey *survey, MienMask *motif)
{
  MienMask rest = survey->holes;
  MienMask best = { 0 };
  double most = 0.3 * survey->extent.area;

  mien_mask_add(&rest, &survey->map->solid);
  mien_mask_intersect(&rest, &survey->map->calm);
  *motif = best;

  g_autofree float *depths = mien_mask_depths(&rest, 1);
  for (int cell = 0; cell < CELLS; cell++) {
    MienMask region;

    if (!rest.cells[cell] || depths[cell] < 2 ||
        mien_mask_take_region(&rest, cell, &region) < CELLS / 40)
      continue;

    MienMask field = region;
    mien_mask_enclose(&field, 0);

    double area = mien_mask_extent(&field).area;
    /* A frame surrounds much too, but it is thin. */
    if (area > most && mien_mask_extent(&region).area > 0.5 * area) {
      most = area;
      best = *motif = field;
      mien_mask_subtract(motif, &region);
    }
  }
  return best;
}

static gboolean
fits_in(const MienMask *motif, const MienMatrix *matrix, const float *depths)
{
  for (int cell = 0; cell < CELLS; cell++) {
    if (!motif->cells[cell])
      continue;

    MienPoint point = mien_matrix_apply(matrix, mien_cell_centre(cell));
    if (depths[mien_cell_at(point.x, point.y)] < MOTIF_MARGIN)
      return FALSE;
  }
  return TRUE;
}

/* Takes back the choice of all but the named features. */
static void
keep_unnamed(GArray *subpaths)
{
  for (guint i = 0; i < subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);

    subpath->is_chosen &= mien_part_is_feature(subpath->part);
  }
}

/* Every point of a subpath is on the motif, which the edge of the field round it is not. */
static void
choose_motif(GArray *subpaths, MienMask motif)
{
  mien_mask_grow(&motif, MIEN_MASK_CELL);
  for (guint i = 0; i < subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);

    subpath->is_chosen = TRUE;
    for (guint j = 0; j < subpath->path.length; j++) {
      MienPoint point = subpath->path.segments[j].to;

      subpath->is_chosen &= motif.cells[mien_cell_at(point.x, point.y)];
    }
  }
}

/* Whether the chosen subpaths are all of the motif. A clip may have cut it from something larger.
 */
static gboolean
is_motif_chosen(const GArray *subpaths, MienBox bounds)
{
  MienBox chosen = MIEN_BOX_EMPTY;

  for (guint i = 0; i < subpaths->len; i++) {
    const MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);

    if (subpath->is_chosen)
      chosen = mien_box_union(chosen, subpath->box);
  }
  chosen = mien_box_grow(chosen, 3 * MIEN_MASK_CELL);
  return mien_box_holds(chosen, mien_box_corner(bounds, 0)) &&
         mien_box_holds(chosen, mien_box_corner(bounds, 3));
}

static MienSeat
lowest_seat_in(const MienMask *field, double x, double eye_radius)
{
  g_autofree float *depths = mien_mask_depths(field, ASPECT);

  for (int cell = mien_cell_at(x, MIEN_BOX); cell >= 0; cell -= MIEN_MASK_SIDE) {
    if (depths[cell] >= HALF_HEIGHT * eye_radius)
      return seat_at(mien_cell_centre(cell), eye_radius, 0);
  }
  return (MienSeat){ 0 };
}

/* A tile or a frame round a motif keeps its form. The motif moves up, and the face goes under it.
 */
static gboolean
seat_under_motif(MienSeating *seating, const Survey *survey)
{
  MienMask motif;
  MienMask field = find_field(survey, &motif);
  MienMaskExtent extent = mien_mask_extent(&field);
  MienBox bounds = mien_mask_extent(&motif).bounds;

  if (mien_box_is_empty(bounds) ||
      fabsf(extent.centre.x - survey->extent.centre.x) > 2 * FARTHEST_ASIDE)
    return FALSE;

  double unit = mien_clamp(mien_box_height(extent.bounds) / 11.5, MODEST_EYE, USUAL_EYE);
  MienSeat seat = lowest_seat_in(&field, extent.centre.x, unit);
  g_autofree float *depths = mien_mask_depths(&field, 1);
  MienPoint foot = mien_point(mien_box_centre(bounds).x, bounds.bottom);
  double least = fmin(fmax(SMALLEST_MOTIF / mien_box_side(bounds), 0.35), 0.8);

  for (int percent = 100; seat.eye_radius > 0 && percent >= 100 * least; percent -= 4) {
    MienMatrix matrix =
        mien_matrix_move(mien_matrix_scale(MIEN_IDENTITY, percent / 100.0, percent / 100.0, foot),
                         seat.centre.x - foot.x, seat.centre.y - BROW_TOP * unit - foot.y);

    if (!fits_in(&motif, &matrix, depths))
      continue;
    choose_motif(seating->subpaths, motif);
    if (!is_motif_chosen(seating->subpaths, bounds)) {
      keep_unnamed(seating->subpaths);
      return FALSE;
    }
    seating->seat = seat;
    seating->moves = TRUE;
    seating->matrix = matrix;
    mien_mask_subtract(&field, &motif);
    if (share_in(field, &survey->holes) > 0.5)
      fill_holes(seating, survey, &field);
    return TRUE;
  }
  return FALSE;
}

/* A solid block of pattern, as a flag is, loses little to a panel. */
static gboolean
seat_on_panel(MienSeating *seating, const Survey *survey)
{
  MienMask inside = survey->silhouette;

  if (share_in(inside, &survey->map->solid) < 0.97 ||
      survey->extent.area <
          0.95 * mien_box_width(survey->extent.bounds) * mien_box_height(survey->extent.bounds))
    return FALSE;

  MienSeat seat = best_seat_in(survey, &inside, 1.3 * USUAL_EYE);
  if (seat.eye_radius <= 0)
    return FALSE;

  MienMask edges = inside;
  seat = seat_at(seat.centre, USUAL_EYE, 0);
  mien_mask_grow(&edges, -2);
  mien_mask_subtract(&edges, &survey->map->calm);

  MienMask hidden = mask_of_seat(seat);
  mien_mask_grow(&hidden, 3);
  /* A pattern runs out to the sides, where a logo does not. */
  mien_mask_grow(&inside, -8);
  if (share_in(edges, &hidden) > 0.36 || share_in(edges, &inside) > 0.8)
    return FALSE;
  seating->seat = seat;
  seating->backing = MIEN_BACKING_PANEL;
  return TRUE;
}

/* Whether an emblem stays inside a body, whose upper corners are round. */
static gboolean
is_on_body(const MienMask *emblem, const MienMatrix *matrix, MienBox body)
{
  double waist = mien_lerp(body.top, body.bottom, MIEN_BODY_WAIST);

  for (int cell = 0; cell < CELLS; cell++) {
    if (!emblem->cells[cell])
      continue;

    MienPoint point = mien_matrix_apply(matrix, mien_cell_centre(cell));
    double x = fabs(point.x - MIEN_BOX / 2) / (mien_box_width(body) / 2 - EMBLEM_MARGIN);
    double y = fabs(point.y - waist) / (waist - body.top - EMBLEM_MARGIN);

    if (x * x * x + y * y * y > 1)
      return FALSE;
  }
  return TRUE;
}

/* The body is as tall and as wide as its emblem needs. */
static void
seat_on_body(MienSeating *seating, const Survey *survey)
{
  MienBox bounds = survey->extent.bounds;
  MienPoint middle = MIEN_BOX_MIDDLE;
  MienPoint from = mien_point(mien_box_centre(bounds).x, bounds.bottom);
  double scale =
      fmin(EMBLEM_WIDTH / mien_box_width(bounds), EMBLEM_HEIGHT / mien_box_height(bounds));
  double half_width = fmax(scale * mien_box_width(bounds) / 2 + 11, 37);
  double forehead = fmax(scale * mien_box_height(bounds), 18) + 9;
  double half_height = (forehead + (BROW_TOP + 3.4) * USUAL_EYE) / 2;
  double brow = middle.y - half_height + forehead;
  double foot = brow - fmax(18 - scale * mien_box_height(bounds), 0) / 3;

  seating->body = (MienBox){ middle.x - half_width, middle.y - half_height, middle.x + half_width,
                             middle.y + half_height };
  do {
    seating->matrix = mien_matrix_move(mien_matrix_scale(MIEN_IDENTITY, scale, scale, from),
                                       middle.x - from.x, foot - from.y);
    scale *= 0.96;
  } while (!is_on_body(&survey->silhouette, &seating->matrix, seating->body));

  seating->seat = seat_at(mien_point(middle.x, brow + BROW_TOP * USUAL_EYE), USUAL_EYE, 17);
  seating->backing = MIEN_BACKING_BODY;
  seating->moves = TRUE;
  for (guint i = 0; i < seating->subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(seating->subpaths, MienSubpath, i);

    subpath->is_chosen = subpath->part->layer != MIEN_LAYER_SNOUT;
  }
}

/* A face whose place is given gets a backing only where it has next to nothing to lie on. */
static void
back_fixed_seat(MienSeating *seating, const Survey *survey)
{
  MienMask core = mask_of_seat(seat_at(seating->seat.centre, 0.7 * seating->seat.eye_radius, 0));

  seating->backing = MIEN_BACKING_NONE;
  if (share_in(core, &survey->holes) > 0.4)
    fill_holes(seating, survey, &core);
  else if (share_in(core, &survey->silhouette) < 0.6)
    seating->backing = MIEN_BACKING_PANEL;
}

/* The size does not depend on the place, so that a face keeps it while it is dragged. */
static void
pin(MienSeating *seating, const Survey *survey, MienSeatHint hint, gboolean has_drawn_face)
{
  MienSeat *seat = &seating->seat;
  MienPoint found = seating->moves ? survey->extent.centre : seat->centre;

  /* Farther off, the face would leave the drawing no room in the box. */
  seat->centre = mien_point(mien_clamp(isnan(hint.x) ? found.x : hint.x, 0, MIEN_BOX),
                            mien_clamp(isnan(hint.y) ? found.y : hint.y, 0, MIEN_BOX));
  seating->moves = FALSE;

  /* A face that is put elsewhere says that what looked like one was not. */
  if (!has_drawn_face || mien_point_distance(seat->centre, found) > seat->radius_y) {
    keep_unnamed(seating->subpaths);
    seating->is_on_skin = FALSE;
    seating->fit = (MienFaceFit){ 0 };
    *seat = seat_at(seat->centre, seat->eye_radius, seat->radius_y);
  }
}

MienSeating *
mien_seating_new(const MienShape *shape, const MienDrawingMap *map, MienSeatHint hint)
{
  g_autofree Survey *survey = g_new(Survey, 1);
  MienSeating *seating = g_new0(MienSeating, 1);
  gboolean is_pinned = !isnan(hint.x) || !isnan(hint.y);

  survey_init(survey, map);
  seating->subpaths = mien_drawing_subpaths(shape);

  gboolean has_drawn_face = seat_on_drawn_face(seating, survey, is_pinned);
  if (!has_drawn_face && !seat_in_clear_place(seating, survey, AMPLE_EYE) &&
      !seat_under_motif(seating, survey) && !seat_in_clear_place(seating, survey, MODEST_EYE) &&
      !seat_on_panel(seating, survey))
    seat_on_body(seating, survey);
  if (is_pinned)
    pin(seating, survey, hint, has_drawn_face);

  seating->seat = mien_seat_scale(seating->seat, hint.size);
  if (is_pinned || (has_drawn_face && seating->backing == MIEN_BACKING_NONE))
    back_fixed_seat(seating, survey);
  return seating;
}

void
mien_seating_free(MienSeating *seating)
{
  g_array_unref(seating->subpaths);
  g_free(seating);
}

gboolean
mien_seating_edits(const MienSeating *seating)
{
  for (guint i = 0; i < seating->subpaths->len; i++) {
    if (g_array_index(seating->subpaths, MienSubpath, i).is_chosen)
      return TRUE;
  }
  return seating->backing != MIEN_BACKING_NONE;
}
