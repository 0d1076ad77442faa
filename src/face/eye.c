#include "face/eye.h"

#include "scene/curve.h"

#define ROUND_HANDLE 0.5523
#define SQUARE_HANDLE 0.95
/* Each cut can add two curves for a lid, and split one, twice over for a heart or a star. */
#define MOST_CURVES 32
/* A cut that is shallower than one of these steps is too small to see. */
#define STEPS_A_CURVE 4
#define BISECTIONS 10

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
trace_oval(const MienOval *oval, Contour *contour)
{
  static const MienPoint tips[] = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
  double handle = mien_lerp(ROUND_HANDLE, SQUARE_HANDLE, oval->square);
  int parts = oval->heart > 0 || oval->star > 0 ? 2 : 1;

  contour->count = 0;
  for (int i = 0; i < 4; i++) {
    MienPoint corner = mien_point(tips[i].x + tips[i + 1].x, tips[i].y + tips[i + 1].y);
    MienCurve quarter = { tips[i], mien_point_lerp(tips[i], corner, handle),
                          mien_point_lerp(tips[i + 1], corner, handle), tips[i + 1] };

    for (int j = 0; j < parts; j++) {
      MienCurve part =
          mien_curve_part(&quarter, (float)j / (float)parts, (float)(j + 1) / (float)parts);
      int first = 6 * i + 3 * j;

      append(contour,
             (MienCurve){ morph(oval, part.from, first), morph(oval, part.first_handle, first + 1),
                          morph(oval, part.second_handle, first + 2),
                          morph(oval, part.to, first + 3) });
    }
  }
}

double
mien_lid_at(const MienLid *lid, double x)
{
  double u = fabs(x) / lid->width;
  /* Flatter on top than a parabola, as a circle is. */
  double round = u * u * (0.65 + 0.35 * MIN(u * u, 1.5));

  return lid->level + lid->slope * x + lid->sag * mien_lerp(round, u, lid->peak);
}

/* Through the lid's points at thirds of the way. It does not cross the middle, which may be a peak.
 */
static MienCurve
follow_lid(const MienLid *lid, double from, double to)
{
  double y[4];

  for (int i = 0; i < 4; i++)
    y[i] = mien_lid_at(lid, mien_lerp(from, to, i / 3.0));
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

static gboolean
keeps(Cut cut, const MienCurve *curve, float t)
{
  MienPoint point = mien_curve_at(curve, t);

  return cut.side * (point.y - mien_lid_at(cut.lid, point.x)) >= 0;
}

static float
find_crossing(Cut cut, const MienCurve *curve, float from, float to)
{
  gboolean starts_kept = keeps(cut, curve, from);

  for (int i = 0; i < BISECTIONS; i++) {
    float middle = (from + to) / 2;

    *(keeps(cut, curve, middle) == starts_kept ? &from : &to) = middle;
  }
  return (from + to) / 2;
}

static void
append_kept_parts(Contour *kept, Cut cut, const MienCurve *curve)
{
  gboolean is_kept = keeps(cut, curve, 0);
  float from = 0;

  for (int step = 1; step <= STEPS_A_CURVE; step++) {
    if (keeps(cut, curve, (float)step / STEPS_A_CURVE) == is_kept)
      continue;

    float t =
        find_crossing(cut, curve, (float)(step - 1) / STEPS_A_CURVE, (float)step / STEPS_A_CURVE);
    if (is_kept)
      append(kept, mien_curve_part(curve, from, t));
    from = t;
    is_kept = !is_kept;
  }
  if (is_kept)
    append(kept, from > 0 ? mien_curve_part(curve, from, 1) : *curve);
}

/* Drops what lies beyond the lid, and bridges each gap along it. */
static void
cut_contour(Contour *contour, Cut cut)
{
  Contour kept;

  kept.count = 0;
  for (int i = 0; i < contour->count; i++)
    append_kept_parts(&kept, cut, &contour->curves[i]);

  contour->count = 0;
  for (int i = 0; i < kept.count; i++) {
    MienPoint end = kept.curves[i].to;
    MienPoint next = kept.curves[(i + 1) % kept.count].from;

    append(contour, kept.curves[i]);
    if (mien_point_distance(end, next) > 1e-3)
      append_lid(contour, cut.lid, end.x, next.x);
  }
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
  cut_contour(&contour, (Cut){ upper, 1 });
  cut_contour(&contour, (Cut){ lower, -1 });
  if (contour.count == 0)
    return;
  add_contour(path, &contour);
  mien_path_close(path);
}
