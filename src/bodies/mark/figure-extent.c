#include "bodies/mark/figure-extent.h"

#include "bodies/mark/hand.h"
#include "bodies/mark/limb-pose.h"

#define STEPS_A_SIDE 4
#define LANES 4

G_STATIC_ASSERT(MIEN_HULL_POINTS % LANES == 0 && MIEN_PIECE_CORNERS % LANES == 0);

/* The least and the most of some values, in four lanes, which the compiler makes one vector. */
typedef struct {
  float least[LANES], most[LANES];
} Range;

static inline void
range_add(Range *range, int lane, float value)
{
  range->least[lane] = MIN(range->least[lane], value);
  range->most[lane] = MAX(range->most[lane], value);
}

static inline double
range_least(const Range *range)
{
  return MIN(MIN(range->least[0], range->least[1]), MIN(range->least[2], range->least[3]));
}

static inline double
range_most(const Range *range)
{
  return MAX(MAX(range->most[0], range->most[1]), MAX(range->most[2], range->most[3]));
}

/* By a disc round each point, of which there are a multiple of LANES. */
static void
extend(MienFigureExtent *extent, const MienMatrix *to_stage, const MienPoint *points, guint count,
       double radius)
{
  MienPoint centre = extent->centre;
  MienMatrix m = mien_matrix_then(*to_stage, extent->matrix);
  MienPoint right = mien_point(m.xx, m.yx);
  MienPoint down = mien_point(m.xy, m.yy);
  MienPoint origin = mien_point(m.x0 - centre.x, m.y0 - centre.y);
  Range xs = { { INFINITY, INFINITY, INFINITY, INFINITY },
               { -INFINITY, -INFINITY, -INFINITY, -INFINITY } };
  Range ys = xs;
  Range squares = xs;

  for (const MienPoint *at = points; at < points + count; at += LANES) {
    for (int lane = 0; lane < LANES; lane++) {
      float x = right.x * at[lane].x + down.x * at[lane].y + origin.x;
      float y = right.y * at[lane].x + down.y * at[lane].y + origin.y;

      range_add(&xs, lane, x);
      range_add(&ys, lane, y);
      range_add(&squares, lane, x * x + y * y);
    }
  }

  MienBox box = { centre.x + range_least(&xs), centre.y + range_least(&ys),
                  centre.x + range_most(&xs), centre.y + range_most(&ys) };
  radius *= extent->matrix.xx;
  extent->box = mien_box_union(extent->box, mien_box_grow(box, radius));
  extent->reach = mien_max(extent->reach, sqrt(range_most(&squares)) + radius);
  extent->gap = mien_min(extent->gap, sqrt(range_least(&squares)) - radius);
}

/* A badge could lie between the corners of a long side. */
static void
extend_by_polygon(MienFigureExtent *extent, const MienMatrix *to_stage, const MienPoint *corners,
                  guint count, double radius, gboolean has_long_sides)
{
  MienPoint points[MAX(MIEN_HULL_POINTS, MIEN_PIECE_CORNERS)];

  extend(extent, to_stage, corners, count, radius);
  for (int step = 1; step < STEPS_A_SIDE && has_long_sides && extent->needs_gap; step++) {
    float along = (float)step / STEPS_A_SIDE;
    MienPoint from = corners[count - 1];

    for (guint i = 0; i < count; from = corners[i++])
      points[i] = (MienPoint){ from.x + along * (corners[i].x - from.x),
                               from.y + along * (corners[i].y - from.y) };
    extend(extent, to_stage, points, count, radius);
  }
}

static void
extend_by_piece(gpointer data, const MienPlacedPiece *placed)
{
  MienFigureExtent *extent = data;
  const MienMatrix *matrix = &placed->to_stage;
  double narrowest =
      mien_min(mien_length(matrix->xx, matrix->yx), mien_length(matrix->xy, matrix->yy));
  double least_pen = placed->piece->is_filled ? 0 : placed->size * extent->pixel;
  /* A pen stays round where an anchor stretches, and may swell to a pixel. */
  double swell = (mien_max(placed->piece->pen * mien_matrix_magnification(matrix), least_pen) -
                  placed->piece->pen * narrowest) /
                 2;
  const MienPoint *corners = placed->piece->corners;

  extend_by_polygon(extent, matrix, corners, MIEN_PIECE_CORNERS, swell,
                    mien_point_distance(corners[0], corners[MIEN_PIECE_CORNERS / 2]) >
                        MIEN_ART_RADIUS);
}

static void
extend_by_disc(MienFigureExtent *extent, MienPoint point, double radius)
{
  point = mien_matrix_apply(&extent->matrix, point);
  radius *= extent->matrix.xx;

  double distance = mien_point_distance(point, extent->centre);
  mien_box_add(&extent->box, point, radius);
  extent->reach = mien_max(extent->reach, distance + radius);
  extent->gap = mien_min(extent->gap, distance - radius);
}

static void
extend_by_hand(MienFigureExtent *extent, const MienHand *hand)
{
  double unit = mien_matrix_magnification(&hand->frame);

  /* A disc, so that a wave does not push the body about. */
  extend_by_disc(extent, mien_point(hand->frame.x0, hand->frame.y0),
                 MIEN_HAND_RADIUS * unit * hand->size);
  extend_by_disc(
      extent, mien_point_lerp(hand->elbow, mien_point_lerp(hand->wrist, hand->shoulder, 0.5), 0.35),
      MIEN_ARM_PEN / 2 * unit * hand->arm_size);
  /* An arm is never thinner than a pixel, which a tiny hand does not cover. */
  extend_by_disc(extent, hand->wrist, mien_min(16 * hand->arm_size, 1) * extent->pixel / 2);
}

static void
extend_by_limbs(MienFigureExtent *extent, const MienFigure *figure, const MienMarkFrame *frame)
{
  const MienShape *shape = mien_crossfade_heaviest(frame->shapes, frame->moment.age).item;

  for (guint i = 0; i < shape->limbs->len; i++) {
    const MienShapeLimb *limb = shape->limbs->pdata[i];
    MienMatrix to_stage =
        mien_matrix_then(mien_limb_pose(limb, shape, figure, &frame->values), figure->pose);

    for (guint corner = 0; corner < limb->hull_count; corner++)
      extend_by_disc(extent, mien_matrix_apply(&to_stage, limb->hull[corner]), 0);
  }
}

MienFigureExtent
mien_figure_measure(const MienFigure *figure, const MienMarkFrame *frame, const MienPoint *hull,
                    MienMatrix matrix, MienPoint centre, gboolean needs_gap)
{
  MienFigureExtent extent = { matrix,   MIEN_BOX_EMPTY,         centre,   0,
                              HUGE_VAL, figure->features.pixel, needs_gap };

  extend_by_polygon(&extent, &figure->pose, hull, MIEN_HULL_POINTS, 0, TRUE);
  extend_by_hand(&extent, &figure->hands[MIEN_LEFT]);
  extend_by_hand(&extent, &figure->hands[MIEN_RIGHT]);
  extend_by_limbs(&extent, figure, frame);
  mien_figure_visit_art(figure, frame, MIEN_DEPTH_BACK, extend_by_piece, &extent);
  mien_figure_visit_art(figure, frame, MIEN_DEPTH_FRONT, extend_by_piece, &extent);
  mien_figure_visit_art(figure, frame, MIEN_DEPTH_TOP, extend_by_piece, &extent);
  return extent;
}
