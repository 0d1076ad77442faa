#include "bodies/mark/figure.h"

#include "bodies/mark/figure-extent.h"
#include "bodies/mark/hand.h"
#include "face/shape-anchors.h"
#include "face/shape-morph.h"
#include "overlay/placement.h"

/* What a full breath adds to the height. */
#define BREATH_STRETCH 0.018
/* Talking shows in the body too, since the eyes face has no mouth. */
#define TALK_STRETCH 0.018
#define STICKER_BORDER 3.6
#define KEYLINE 1.3
/* Round a large figure, in the box's units. */
#define EDGE_MARGIN 1.5
/* From the middle of the box. */
#define FARTHEST_REACH 65.5
#define BADGE_GAP 1.5
#define BADGE_ROUNDS 3
/* A bead moves less, or it would run into its belt, and so does a small mark, which has no room. */
#define SHORT_STRIDE 0.5

static const MienPoint MIDDLE = { MIEN_BOX / 2, MIEN_BOX / 2 };

static inline void
add_points(MienPoint *restrict sum, const MienPoint *restrict points, guint count, double weight)
{
  for (guint i = 0; i < count; i++) {
    sum[i].x += (float)weight * points[i].x;
    sum[i].y += (float)weight * points[i].y;
  }
}

static void
add_rim(MienRim *restrict sum, const MienRim *restrict rim, float weight)
{
  for (int i = 0; i < MIEN_RAYS; i++)
    sum->reaches[i] += weight * rim->reaches[i];
  sum->least += weight * rim->least;
}

static void
add_shape(MienFigure *restrict figure, const MienShape *restrict shape, double weight)
{
  figure->bounds.left += weight * shape->bounds.left;
  figure->bounds.top += weight * shape->bounds.top;
  figure->bounds.right += weight * shape->bounds.right;
  figure->bounds.bottom += weight * shape->bounds.bottom;
  add_points(&figure->seat.centre, &shape->seat.centre, 1, weight);
  figure->seat.radius_x += weight * shape->seat.radius_x;
  figure->seat.radius_y += weight * shape->seat.radius_y;
  figure->seat.eye_radius += weight * shape->seat.eye_radius;
  figure->seat.stiffness += weight * shape->seat.stiffness;
  figure->features.snout_height += weight * MIEN_SNOUT_SCALE *
                                   mien_max(shape->snout.bottom - shape->snout.top, 0) /
                                   shape->seat.eye_radius;
  add_rim(&figure->rim, &shape->rim, (float)weight);
  add_rim(&figure->room, &shape->room, (float)weight);
  if (shape->is_drawing)
    add_rim(&figure->overhang, &shape->overhang, (float)weight);
  figure->has_overhang |= shape->is_drawing;
  figure->art_unit += weight * shape->art_unit;
  for (int i = 0; i < MIEN_SHAPE_ANCHOR_COUNT; i++) {
    figure->anchors[i].xx += weight * shape->anchors[i].xx;
    figure->anchors[i].yx += weight * shape->anchors[i].yx;
    figure->anchors[i].xy += weight * shape->anchors[i].xy;
    figure->anchors[i].yy += weight * shape->anchors[i].yy;
    figure->anchors[i].x0 += weight * shape->anchors[i].x0;
    figure->anchors[i].y0 += weight * shape->anchors[i].y0;
  }
}

/* How far past the hull a thin part can swell when it is drawn a pixel wide. */
static double
swell_of(const MienShape *shape, double pixel)
{
  double swell = 0;

  for (guint i = 0; i < shape->part_count; i++) {
    if (shape->parts[i].pen > 0 && !shape->parts[i].is_fine && !shape->parts[i].has_color)
      swell = mien_max(swell, (pixel - shape->parts[i].pen / 2) / 2);
  }
  return swell;
}

MienPoint
mien_figure_locate(const MienFigure *figure, double x, double y)
{
  MienPoint point = mien_seat_locate(&figure->seat, &figure->rim, x, y);

  if (!figure->has_overhang)
    return point;

  double radius = mien_max(mien_length(x, y), 1);
  double growth = mien_rim_towards(&figure->overhang, x, y) / radius *
                  mien_smoothstep(0.7 * MIEN_ART_RADIUS, 1.1 * MIEN_ART_RADIUS, radius);

  return mien_point(point.x + growth * x, point.y + growth * y);
}

static MienMatrix
place_piece(const MienFigure *figure, const MienMarkFrame *frame, const MienPiece *piece)
{
  const MienLookValues *values = &frame->values;
  MienAnchor anchor = piece->anchor;

  if (anchor == MIEN_ANCHOR_GROUND)
    return figure->anchors[anchor];
  if (anchor == MIEN_ANCHOR_LEFT_HAND || anchor == MIEN_ANCHOR_RIGHT_HAND)
    return figure->hands[anchor == MIEN_ANCHOR_LEFT_HAND ? MIEN_LEFT : MIEN_RIGHT].frame;
  if (anchor == MIEN_ANCHOR_POINT) {
    MienPoint point = mien_matrix_apply(&figure->pose,
                                        mien_figure_locate(figure, piece->point.x, piece->point.y));
    MienMatrix upright = { figure->art_unit, 0, 0, figure->art_unit, point.x, point.y };

    return mien_matrix_rotate(upright, values->face.roll, point);
  }

  MienMatrix matrix = anchor < MIEN_SHAPE_ANCHOR_COUNT
                          ? figure->anchors[anchor]
                          : mien_features_anchor(&figure->features, anchor);
  if (anchor == MIEN_ANCHOR_CROWN)
    matrix = mien_matrix_move(
        mien_matrix_rotate(matrix, values->hat_roll, mien_point(matrix.x0, matrix.y0)), 0,
        -values->hat_lift);
  return mien_matrix_then(matrix, figure->pose);
}

/* It is 0 for one that does not show. */
static double
size_of_piece(const MienMarkFrame *frame, MienShare share, const MienPiece *piece)
{
  if (piece->is_fine && !frame->optics.shows_detail)
    return 0;
  return piece->depth == MIEN_DEPTH_SKIN || share.weight == 1 ? 1 : mien_art_size(share.weight);
}

static void
visit_pieces(const MienFigure *figure, const MienMarkFrame *frame, MienShare share, MienDepth depth,
             MienPieceFunc visit, gpointer data)
{
  const MienArt *art = share.item;
  MienPlacedPiece placed = { .periods = mien_art_periods(share, &frame->moment),
                             .opacity = depth == MIEN_DEPTH_SKIN ? share.weight : 1 };
  const MienPiece *anchored = NULL;
  MienMatrix anchor = MIEN_IDENTITY;

  for (const MienPiece *piece = art->pieces; piece < art->pieces + art->piece_count; piece++) {
    placed.size = piece->depth == depth ? size_of_piece(frame, share, piece) : 0;
    if (placed.size <= 0)
      continue;
    /* Most pieces hang where the last one does. */
    if (!anchored || piece->anchor != anchored->anchor ||
        !mien_point_equal(piece->point, anchored->point)) {
      anchor = place_piece(figure, frame, piece);
      anchored = piece;
    }
    placed.piece = piece;
    placed.to_stage =
        mien_matrix_then((MienMatrix){ .xx = placed.size, .yy = placed.size }, anchor);
    visit(data, &placed);
  }
}

#define ART_FADES(frame)                                                                           \
  {                                                                                                \
    &(frame)->fades->coats, &(frame)->fades->accessories, &(frame)->fades->props                   \
  }

void
mien_figure_visit_art(const MienFigure *figure, const MienMarkFrame *frame, MienDepth depth,
                      MienPieceFunc visit, gpointer data)
{
  const MienCrossfade *fades[] = ART_FADES(frame);

  for (gsize i = 0; i < G_N_ELEMENTS(fades) && mien_figure_has_art(figure, depth); i++) {
    for (guint j = 0; j < mien_crossfade_count(fades[i], frame->moment.age); j++) {
      MienShare share = mien_crossfade_share(fades[i], j, frame->moment.age);

      if (share.item)
        visit_pieces(figure, frame, share, depth, visit, data);
    }
  }
}

static guint
find_depths(const MienMarkFrame *frame)
{
  const MienCrossfade *fades[] = ART_FADES(frame);
  guint depths = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(fades); i++) {
    for (guint j = 0; j < mien_crossfade_count(fades[i], frame->moment.age); j++) {
      MienShare share = mien_crossfade_share(fades[i], j, frame->moment.age);
      const MienArt *art = share.item;

      for (guint k = 0; art && k < art->piece_count; k++)
        depths |= (guint)(size_of_piece(frame, share, &art->pieces[k]) > 0) << art->pieces[k].depth;
    }
  }
  return depths;
}

static double
presence_of_hats(const MienMarkFrame *frame)
{
  const MienCrossfade *fade = &frame->fades->accessories;
  double presence = 0;

  for (guint i = 0; i < mien_crossfade_count(fade, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(fade, i, frame->moment.age);

    presence += mien_art_uses(share.item, MIEN_ANCHOR_CROWN) * share.weight;
  }
  return presence;
}

static double
stretch_of(const MienLookValues *values)
{
  return BREATH_STRETCH * values->breath + TALK_STRETCH * values->face.mouth_open - values->squash;
}

/* It rolls about its face, and squashes and leans on its foot. */
static MienMatrix
pose(const MienFigure *figure, const MienLookValues *values, double stride, double bead)
{
  MienPoint foot = mien_point(figure->seat.centre.x, figure->bounds.bottom);
  double stretch = stretch_of(values);
  double shear = tan(mien_radians(values->lean)) * (1 - 0.7 * bead);
  MienMatrix matrix =
      mien_matrix_scale(MIEN_IDENTITY, 1 - MIEN_SQUASH_WIDTH * stretch, 1 + stretch, foot);

  matrix = mien_matrix_rotate(matrix, values->face.roll, MIDDLE);
  return mien_matrix_then(matrix,
                          (MienMatrix){ 1, 0, -shear, 1, shear * foot.y + stride * values->shift,
                                        -stride * values->lift });
}

/* The face takes half of the body's squash, and grows at small sizes. */
static void
place_face(MienFigure *figure, const MienMarkFrame *frame, double bead, double pixel)
{
  const MienFaceValues *face = &frame->values.face;
  MienFeatures *features = &figure->features;
  double stretch = stretch_of(&frame->values);
  MienSeat seat = figure->seat;

  seat.eye_radius *= 1 + face->layout.small_growth * mien_max(frame->optics.smallness, bead);
  *features = (MienFeatures){
    .values = face,
    .inks = &frame->values.inks,
    .plate = mien_plate_new(seat, face->turn, face->tilt),
    .room = &figure->room,
    .rim = &figure->rim,
    /* A hole needs some body round it, or it breaks the outline. */
    .margin = mien_max(frame->values.inks.rim / 2,
                       0.5 * pixel * frame->values.inks.holes * (1 - face->has.colors)),
    .snout_height = features->snout_height,
    .pixel = pixel,
    .optics = frame->optics,
    .noses = &frame->fades->noses,
    .signs = &frame->fades->signs,
    .moment = frame->moment,
  };
  for (int column = 0; column < 3; column++) {
    features->plate.pose[0][column] *= 1 + MIEN_SQUASH_WIDTH * stretch / 2;
    features->plate.pose[1][column] *= 1 - stretch / 2;
  }
  mien_features_fit(features);
}

/* A body that hops keeps room for that all the time, or the box would hold it down. */
static MienBox
reserve_hop(MienBox box, const MienLookValues *values, double unit, double share)
{
  double lift = values->lift * unit;
  double standing = (box.bottom - box.top) / (1 + stretch_of(values));
  double hops = share * mien_smoothstep(0, 3, values->hop_room);

  box.top = mien_min(
      box.top,
      mien_lerp(box.top, box.bottom + lift - standing - 1.3 * values->hop_room * unit, hops));
  box.bottom += hops * mien_max(lift, 0);
  return box;
}

static double
push_inside(double low, double high, double margin)
{
  return mien_max(margin - low, 0) - mien_max(high - (MIEN_BOX - margin), 0);
}

/* Shrinks and moves just enough to bring a box inside the mark's. */
static MienMatrix
keep_in_box(MienMatrix matrix, MienBox box, double margin)
{
  MienPoint centre = mien_box_centre(box);
  double width = box.right - box.left;
  double height = box.bottom - box.top;
  double scale = mien_min((MIEN_BOX - 2 * margin) / mien_max(width, height), 1);

  return mien_matrix_move(
      mien_matrix_scale(matrix, scale, scale, centre),
      push_inside(centre.x - scale * width / 2, centre.x + scale * width / 2, margin),
      push_inside(centre.y - scale * height / 2, centre.y + scale * height / 2, margin));
}

/* Shrinks just enough to be inside a ring, as far as that has come in. */
static void
keep_in_ring(MienFigureExtent *extent, double radius, double presence)
{
  double scale =
      mien_lerp(1, mien_min(mien_max(radius, 0) / extent->reach, 1), presence * presence);
  MienMatrix shrink = mien_matrix_scale(MIEN_IDENTITY, scale, scale, extent->centre);
  MienPoint low = mien_matrix_apply(&shrink, mien_box_corner(extent->box, 0));
  MienPoint high = mien_matrix_apply(&shrink, mien_box_corner(extent->box, 3));

  extent->matrix = mien_matrix_then(extent->matrix, shrink);
  extent->box = (MienBox){ low.x, low.y, high.x, high.y };
}

/* Placement makes room for the bare shape at rest. Hands, art and the pose can need more, for which
 * the figure shrinks towards the far corner. */
static void
keep_off_badge(MienFigure *figure, const MienMarkFrame *frame, const MienPoint *hull,
               MienDisc badge, double outside)
{
  for (int round = 0; round < BADGE_ROUNDS && badge.radius > 0; round++) {
    MienFigureExtent extent =
        mien_figure_measure(figure, frame, hull, figure->stage_to_box, badge.centre, TRUE);
    MienPoint far = mien_box_corner(extent.box, 2);
    double overlap = badge.radius +
                     (BADGE_GAP + outside) * mien_min(badge.radius / BADGE_GAP / 4, 1) - extent.gap;

    if (overlap <= 0)
      return;

    double scale = mien_max(1 - 1.3 * overlap / mien_point_distance(far, badge.centre), 0.7);
    figure->stage_to_box = mien_matrix_scale(figure->stage_to_box, scale, scale, far);
  }
}

/* Hosts put marks in round frames, which leave no room for the corners of the box. `bound` is a
 * disc on the stage round the whole figure. */
static void
keep_out_of_corners(MienFigure *figure, const MienMarkFrame *frame, const MienPoint *hull,
                    MienDisc bound, double outside)
{
  const MienMatrix *to_box = &figure->stage_to_box;

  if (mien_point_distance(mien_matrix_apply(to_box, bound.centre), MIDDLE) +
          to_box->xx * bound.radius <=
      FARTHEST_REACH - outside)
    return;

  MienFigureExtent extent = mien_figure_measure(figure, frame, hull, *to_box, MIDDLE, FALSE);
  keep_in_ring(&extent, FARTHEST_REACH - outside, 1);
  figure->stage_to_box = extent.matrix;
}

void
mien_figure_init(MienFigure *figure, const MienMarkFrame *frame)
{
  const MienInks *inks = &frame->values.inks;
  const MienOptics *optics = &frame->optics;
  double total = mien_crossfade_total(frame->shapes, frame->moment.age);
  MienPoint hull[MIEN_HULL_POINTS] = { { 0 } };
  MienOverlayFrame overlay = mien_mark_frame_overlay(frame);
  MienPlace place = mien_overlay_place(&overlay, frame->shapes, frame->values.headroom);
  double swell = 0;

  *figure = (MienFigure){ .depths = find_depths(frame), .hat = presence_of_hats(frame) };
  for (guint i = 0; i < mien_crossfade_count(frame->shapes, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(frame->shapes, i, frame->moment.age);
    const MienShape *shape = share.item;

    add_shape(figure, shape, share.weight / total);
    add_points(hull, shape->hull, MIEN_HULL_POINTS, share.weight / total);
    swell += swell_of(shape, optics->pixel) * share.weight / total;
  }

  /* The outline keeps its width in the box however the body is scaled, and takes it from the body.
   */
  double pen = mien_max(inks->rim * (1 - 0.25 * place.bead), optics->pixel * inks->line_art);
  double border = inks->sticker * mien_max(STICKER_BORDER, optics->pixel);
  figure->keyline =
      inks->keyline.alpha * frame->values.face.presence * mien_max(KEYLINE, optics->pixel);

  double outside = mien_max(mien_max(pen / 2, swell), figure->keyline) + border +
                   inks->sticker * MIEN_STICKER_SHADOW;
  double scale = place.placement.scale * (1 - (pen + 3.2 * border) / MIEN_BOX);
  double stride = mien_lerp(1, SHORT_STRIDE, mien_max(place.bead, optics->smallness));

  figure->pose = pose(figure, &frame->values, stride, place.bead);
  place_face(figure, frame, place.bead, optics->pixel / scale);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++)
    figure->hands[side] = mien_hand_new(figure, frame, side, place.corner);

  MienMatrix placed = mien_matrix_move(mien_matrix_scale(MIEN_IDENTITY, scale, scale, MIDDLE),
                                       place.placement.dx, place.placement.dy);
  MienFigureExtent extent =
      mien_figure_measure(figure, frame, hull, placed, place.ring.centre, FALSE);
  /* With a prop on one side, it moves over before it shrinks. */
  double crowding =
      place.in_ring * mien_smoothstep(1.05, 1.4, extent.reach / mien_max(place.ring.radius, 1));
  if (crowding > 0) {
    MienPoint centre = mien_box_centre(extent.box);

    placed = mien_matrix_move(placed, crowding * (place.ring.centre.x - centre.x),
                              crowding * (place.ring.centre.y - centre.y));
    extent = mien_figure_measure(figure, frame, hull, placed, place.ring.centre, FALSE);
  }

  MienMatrix to_stage = mien_matrix_invert(&placed);
  MienDisc bound = { mien_matrix_apply(&to_stage, extent.centre), extent.reach * to_stage.xx };
  keep_in_ring(&extent, place.ring.radius - outside, place.in_ring);
  figure->stage_to_box = keep_in_box(
      extent.matrix,
      reserve_hop(extent.box, &frame->values, stride * extent.matrix.xx, 1 - place.in_ring),
      outside + mien_max(optics->pixel / 8, EDGE_MARGIN * (1 - optics->smallness)));
  keep_out_of_corners(figure, frame, hull, bound, outside);
  keep_off_badge(figure, frame, hull, place.badge, outside);
  figure->to_box = mien_matrix_then(figure->pose, figure->stage_to_box);

  double magnification = mien_matrix_magnification(&figure->to_box);
  figure->outline_pen = pen / magnification;
  figure->border = border / magnification;
  figure->pixel = figure->features.pixel = optics->pixel / magnification;
}

/* A hole or a separate piece has nothing to flow into, so it shrinks away. */
static void
add_islands(MienPath *path, const MienShape *shape, double weight)
{
  MienPathView rest = mien_path_view(shape->islands);
  double size = mien_smoothstep(0.5, 1, weight);
  MienPathView island;

  while (size > 0 && mien_path_next_subpath(&rest, &island)) {
    MienPoint centre = mien_box_centre(mien_path_loose_bounds(island));
    MienMatrix matrix = mien_matrix_scale(MIEN_IDENTITY, size, size, centre);

    mien_path_add(path, island, &matrix);
  }
}

MienPathView
mien_figure_outline(const MienMarkFrame *frame, MienPath *scratch)
{
  guint count = mien_crossfade_count(frame->shapes, frame->moment.age);
  MienShare heaviest = mien_crossfade_share(frame->shapes, 0, frame->moment.age);

  if (count == 1)
    return mien_path_view(((const MienShape *)heaviest.item)->outline);

  double total = mien_crossfade_total(frame->shapes, frame->moment.age);
  MienPoint ring[MIEN_RING_POINTS] = { { 0 } };
  for (guint i = 0; i < count; i++) {
    MienShare share = mien_crossfade_share(frame->shapes, i, frame->moment.age);

    add_points(ring, ((const MienShape *)share.item)->ring, MIEN_RING_POINTS, share.weight / total);
    if (share.weight > heaviest.weight)
      heaviest = share;
  }

  const MienShape *shape = heaviest.item;
  mien_ring_add_path(scratch, ring, shape->is_clockwise);
  add_islands(scratch, shape, heaviest.weight);
  return mien_path_view(scratch);
}
