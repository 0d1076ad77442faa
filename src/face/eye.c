#include "face/eye.h"

#include "scene/curve.h"

#define ROUND_HANDLE 0.5523
#define SQUARE_HANDLE 0.95
/* Each cut can add two curves for a lid, and split one, twice over for a heart or a star. */
#define MOST_CURVES 32
/* A cut that is shallower than one of these steps is too small to see. */
#define STEPS_A_CURVE 4
#define BISECTIONS 4

typedef struct {
  MienCurve curves[MOST_CURVES];
  int count;
} Contour;

/* The right halves of unit outlines, from top to bottom, as four curves. */
/* clang-format off */
static const MienPoint HEART[13] = {
  { 0, -0.5F },     { 0.1F, -0.78F },  { 0.3F, -0.94F },  { 0.56F, -0.94F },
  { 0.9F, -0.94F }, { 1.12F, -0.68F }, { 1.12F, -0.34F }, { 1.12F, 0 },
  { 0.88F, 0.28F }, { 0.62F, 0.52F },  { 0.44F, 0.68F },  { 0.2F, 0.86F }, { 0, 1 },
};
static const MienPoint STAR[13] = {
  { 0, -1.1F },      { 0.1F, -0.7F },  { 0.16F, -0.46F }, { 0.3F, -0.3F },
  { 0.46F, -0.16F }, { 0.7F, -0.1F },  { 1.1F, 0 },       { 0.7F, 0.1F },
  { 0.46F, 0.16F },  { 0.3F, 0.3F },   { 0.16F, 0.46F },  { 0.1F, 0.7F }, { 0, 1.1F },
};
/* clang-format on */

static void
append(Contour *contour, MienCurve curve)
{
  if (contour->count < MOST_CURVES)
    contour->curves[contour->count++] = curve;
}

/* A point of a unit outline, taken towards the heart and the star. There are 24 to the round. */
static MienPoint
morph(const MienOval *oval, MienPoint point, int index)
{
  int in_half = MIN(index, 24 - index);
  double side = index <= 12 ? 1 : -1;

  point =
      mien_point_lerp(point, mien_point(side * HEART[in_half].x, HEART[in_half].y), oval->heart);
  point = mien_point_lerp(point, mien_point(side * STAR[in_half].x, STAR[in_half].y), oval->star);
  return mien_point(oval->centre.x + oval->width * point.x,
                    oval->centre.y + oval->height * point.y);
}

/* Clockwise from the top. */
static void
trace_quarters(MienPoint centre, float width, float height, float handle, MienCurve quarters[4])
{
  float x = centre.x;
  float y = centre.y;
  MienPoint low = { x - width, y - height };
  MienPoint high = { x + width, y + height };
  MienPoint before = { x - handle * width, y - handle * height };
  MienPoint after = { x + handle * width, y + handle * height };

  quarters[0] =
      (MienCurve){ { x, low.y }, { after.x, low.y }, { high.x, before.y }, { high.x, y } };
  quarters[1] =
      (MienCurve){ { high.x, y }, { high.x, after.y }, { after.x, high.y }, { x, high.y } };
  quarters[2] =
      (MienCurve){ { x, high.y }, { before.x, high.y }, { low.x, after.y }, { low.x, y } };
  quarters[3] = (MienCurve){ { low.x, y }, { low.x, before.y }, { before.x, low.y }, { x, low.y } };
}

static void
trace_oval(const MienOval *oval, Contour *contour)
{
  float handle = (float)mien_lerp(ROUND_HANDLE, SQUARE_HANDLE, oval->square);
  MienCurve quarters[4];

  if (oval->heart <= 0 && oval->star <= 0) {
    trace_quarters(oval->centre, (float)oval->width, (float)oval->height, handle, contour->curves);
    contour->count = 4;
    return;
  }

  trace_quarters(mien_point(0, 0), 1, 1, handle, quarters);
  contour->count = 0;
  for (int i = 0; i < 8; i++) {
    MienCurve part = mien_curve_part(&quarters[i / 2], i % 2 ? 0.5F : 0, i % 2 ? 1 : 0.5F);

    append(contour,
           (MienCurve){ morph(oval, part.from, 3 * i), morph(oval, part.first_handle, 3 * i + 1),
                        morph(oval, part.second_handle, 3 * i + 2),
                        morph(oval, part.to, 3 * i + 3) });
  }
}

/* It grows from 0 in the middle to 1 at either end. */
static inline double
bend(const MienLid *lid, double x)
{
  double u = fabs(x) / lid->width;
  /* Flatter on top than a parabola, as a circle is. */
  double round = u * u * (0.65 + 0.35 * mien_min(u * u, 1.5));

  return mien_lerp(round, u, lid->peak);
}

static inline double
lid_at(const MienLid *lid, double x)
{
  return lid->level + lid->slope * x + lid->sag * bend(lid, x);
}

double
mien_lid_at(const MienLid *lid, double x)
{
  return lid_at(lid, x);
}

/* Through the lid's points at thirds of the way. It does not cross the middle, which may be a peak.
 */
static MienCurve
follow_lid(const MienLid *lid, double from, double to)
{
  double y[4];

  for (int i = 0; i < 4; i++)
    y[i] = lid_at(lid, mien_lerp(from, to, i / 3.0));
  return (MienCurve){
    mien_point(from, y[0]),
    mien_point(mien_lerp(from, to, 1 / 3.0), (18 * y[1] - 5 * y[0] - 9 * y[2] + 2 * y[3]) / 6),
    mien_point(mien_lerp(from, to, 2 / 3.0), (18 * y[2] - 5 * y[3] - 9 * y[1] + 2 * y[0]) / 6),
    mien_point(to, y[3]),
  };
}

static void
append_lid(Contour *contour, const MienLid *lid, double from, double to)
{
  if (from * to < 0) {
    append(contour, follow_lid(lid, from, 0));
    from = 0;
  }
  append(contour, follow_lid(lid, from, to));
}

/* A lid, and whether what is kept lies below it, at 1, or above it, at -1. */
typedef struct {
  const MienLid *lid;
  double side;
} Cut;

/* How far a point is on the side that is kept. */
static inline double
clearance(Cut cut, MienPoint point)
{
  return cut.side * (point.y - lid_at(cut.lid, point.x));
}

/* Whether the whole of a curve is kept, as far as the box round its handles can tell. */
static inline gboolean
plainly_keeps(Cut cut, const MienCurve *curve)
{
  const MienPoint points[] = { curve->from, curve->first_handle, curve->second_handle, curve->to };
  double nearest = HUGE_VAL;
  double widest = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(points); i++) {
    nearest = mien_min(nearest, cut.side * (points[i].y - cut.lid->slope * points[i].x));
    widest = mien_max(widest, fabsf(points[i].x));
  }
  return nearest - cut.side * cut.lid->level >=
         mien_max(cut.side * cut.lid->sag, 0) * bend(cut.lid, widest);
}

/* Where a curve's parameter gives some clearance. */
typedef struct {
  float t;
  double clearance;
} Probe;

/* By halving, and at last along the chord. The two are on opposite sides of the lid. */
static float
find_crossing(Cut cut, const MienCurve *curve, Probe from, Probe to)
{
  for (int i = 0; i < BISECTIONS; i++) {
    float t = (from.t + to.t) / 2;
    Probe middle = { t, clearance(cut, mien_curve_at(curve, t)) };

    if ((middle.clearance >= 0) == (from.clearance >= 0))
      from = middle;
    else
      to = middle;
  }
  return (float)mien_lerp(from.t, to.t,
                          mien_clamp(from.clearance / (from.clearance - to.clearance), 0, 1));
}

static void
append_kept_parts(Contour *kept, Cut cut, const MienCurve *curve)
{
  Probe last = { 0, clearance(cut, curve->from) };
  float from = 0;

  for (int step = 1; step <= STEPS_A_CURVE; step++) {
    float t = (float)step / STEPS_A_CURVE;
    Probe next = { t, clearance(cut, mien_curve_at(curve, t)) };

    if ((next.clearance >= 0) != (last.clearance >= 0)) {
      float crossing = find_crossing(cut, curve, last, next);

      if (last.clearance >= 0)
        append(kept, mien_curve_part(curve, from, crossing));
      from = crossing;
    }
    last = next;
  }
  if (last.clearance >= 0)
    append(kept, from > 0 ? mien_curve_part(curve, from, 1) : *curve);
}

/* Drops what lies beyond the lid, and bridges each gap along it. */
static void
cut_contour(Contour *contour, Cut cut)
{
  Contour kept;

  kept.count = 0;
  for (int i = 0; i < contour->count; i++) {
    if (plainly_keeps(cut, &contour->curves[i]))
      append(&kept, contour->curves[i]);
    else
      append_kept_parts(&kept, cut, &contour->curves[i]);
  }

  contour->count = 0;
  for (int i = 0; i < kept.count; i++) {
    MienPoint end = kept.curves[i].to;
    MienPoint next = kept.curves[(i + 1) % kept.count].from;

    append(contour, kept.curves[i]);
    if (!mien_point_equal(end, next) && mien_point_distance(end, next) > 1e-3)
      append_lid(contour, cut.lid, end.x, next.x);
  }
}

/* Most lids are clear of the box round an oval. A heart or a star can leave that box. */
static inline gboolean
may_cut(Cut cut, const MienOval *oval)
{
  MienBox box = { oval->centre.x - oval->width, oval->centre.y - oval->height,
                  oval->centre.x + oval->width, oval->centre.y + oval->height };
  MienCurve corners = { mien_box_corner(box, 0), mien_box_corner(box, 1), mien_box_corner(box, 2),
                        mien_box_corner(box, 3) };

  return oval->heart > 0 || oval->star > 0 || !plainly_keeps(cut, &corners);
}

static void
add_contour(MienPath *path, const Contour *contour)
{
  mien_path_move_to(path, contour->curves[0].from);
  for (int i = 0; i < contour->count; i++) {
    const MienCurve *curve = &contour->curves[i];

    mien_path_curve_to(path, curve->first_handle, curve->second_handle, curve->to);
  }
}

void
mien_lid_add_path(MienPath *path, const MienLid *lid, double from, double to)
{
  Contour contour;

  contour.count = 0;
  append_lid(&contour, lid, from, to);
  add_contour(path, &contour);
}

void
mien_oval_add_path(MienPath *path, const MienOval *oval, const MienLid *upper, const MienLid *lower)
{
  Contour contour;

  trace_oval(oval, &contour);
  if (may_cut((Cut){ upper, 1 }, oval))
    cut_contour(&contour, (Cut){ upper, 1 });
  if (may_cut((Cut){ lower, -1 }, oval))
    cut_contour(&contour, (Cut){ lower, -1 });
  if (contour.count == 0)
    return;
  add_contour(path, &contour);
  mien_path_close(path);
}
