#include "svg/stroke.h"

#include <string.h>

#include "scene/curve.h"

#define TOLERANCE 0.04
/* A curve is measured in this many straight steps. */
#define STEPS 32
/* Finer dashes than these, in one stroke, are drawn as a solid line that is as dark. */
#define MOST_DASHES 2048

typedef struct {
  const GArray *lengths;
  MienPath *path;
  guint index; /* an odd one is a gap */
  double left; /* of this dash or gap */
  gboolean is_down;
} Dasher;

static double
length_at(const GArray *lengths, guint index)
{
  return g_array_index(lengths, double, index % lengths->len);
}

/* The length of every `stride`th of the dashes and gaps, until they repeat. */
static double
sum_lengths(const GArray *lengths, guint stride)
{
  double sum = 0;

  for (guint i = 0; i < 2 * lengths->len; i += stride)
    sum += length_at(lengths, i);
  return sum;
}

static void
add_piece(Dasher *self, const MienCurve *curve, double from, double to)
{
  gboolean is_line = mien_curve_is_line(curve);
  MienCurve piece = mien_curve_part(curve, (float)from, (float)to);

  if (self->index % 2 == 1)
    return;
  if (!self->is_down)
    mien_path_move_to(self->path, piece.from);
  self->is_down = TRUE;
  if (is_line)
    mien_path_line_to(self->path, piece.to);
  else
    mien_path_curve_to(self->path, piece.first_handle, piece.second_handle, piece.to);
}

static void
dash_curve(Dasher *self, MienCurve curve)
{
  double start = 0;

  for (int i = 0; i < STEPS; i++) {
    double length = mien_point_distance(mien_curve_at(&curve, (float)i / STEPS),
                                        mien_curve_at(&curve, (float)(i + 1) / STEPS));
    double used = 0;

    while (self->left < length - used) {
      used += self->left;
      add_piece(self, &curve, start, (i + used / length) / STEPS);
      start = (i + used / length) / STEPS;
      self->left = length_at(self->lengths, ++self->index);
      self->is_down = FALSE;
    }
    self->left -= length - used;
  }
  add_piece(self, &curve, start, 1);
}

static MienPath *
cut_into_dashes(MienPathView spine, const SvgStroke *stroke, double period)
{
  MienPath *path = mien_path_new();
  double offset = stroke->dash_offset - floor(stroke->dash_offset / period) * period;
  Dasher first = { stroke->dashes, path, 0, length_at(stroke->dashes, 0), FALSE };
  MienPathView subpath;

  for (offset = CLAMP(offset, 0, period); offset > 0 && offset >= first.left;) {
    offset -= first.left;
    first.left = length_at(stroke->dashes, ++first.index);
  }
  first.left -= offset;
  while (mien_path_next_subpath(&spine, &subpath)) {
    Dasher dasher = first;

    for (guint i = 1; i < subpath.length; i++)
      dash_curve(&dasher, mien_segment_curve(&subpath.segments[i]));
  }
  return path;
}

/* No less than the length of a path. */
static double
measure_handles(MienPathView path)
{
  double length = 0;

  for (guint i = 1; i < path.length; i++) {
    MienCurve curve = mien_segment_curve(&path.segments[i]);

    if (path.segments[i].verb != MIEN_VERB_MOVE)
      length += mien_point_distance(curve.from, curve.first_handle) +
                mien_point_distance(curve.first_handle, curve.second_handle) +
                mien_point_distance(curve.second_handle, curve.to);
  }
  return length;
}

/* Whether a matrix turns a round pen into one that is still round, to the eye. */
static gboolean
keeps_round(const MienMatrix *m, double width)
{
  double stretch =
      fmin(mien_length(m->xx - m->yy, m->yx + m->xy), mien_length(m->xx + m->yy, m->yx - m->xy));

  return stretch * width / 4 <= TOLERANCE;
}

static gboolean
are_equal(MienPathView a, MienPathView b)
{
  return a.length == b.length &&
         (a.length == 0 || memcmp(a.segments, b.segments, a.length * sizeof *a.segments) == 0);
}

SvgNode *
svg_stroke_to_part(MienPathView spine, const SvgStroke *stroke, const MienMatrix *matrix,
                   cairo_pattern_t *paint)
{
  SvgNode *part = svg_part_new(mien_path_new(), paint);
  double scale = mien_matrix_magnification(matrix);
  double period = sum_lengths(stroke->dashes, 1);
  g_autoptr(MienPath) dashes = NULL;

  if (period > 0 && measure_handles(spine) / period * stroke->dashes->len > MOST_DASHES) {
    part->opacity = stroke->pen.cap == MIEN_CAP_BUTT ? sum_lengths(stroke->dashes, 2) / period : 1;
  } else if (period > 0) {
    dashes = cut_into_dashes(spine, stroke, period);
    spine = mien_path_view(dashes);
  }

  /* The stroker has single precision, so it works at the canvas's scale. */
  MienMatrix enlarge = { scale, 0, 0, scale, 0, 0 };
  MienMatrix place = mien_matrix_then((MienMatrix){ 1 / scale, 0, 0, 1 / scale, 0, 0 }, *matrix);
  MienPen pen = stroke->pen;
  g_autoptr(MienPath) enlarged = mien_path_new();
  g_autoptr(MienPath) round = mien_path_new();
  pen.width *= scale;
  mien_path_add(enlarged, spine, &enlarge);
  mien_path_add_pen_stroke(part->path, mien_path_view(enlarged), &pen, TOLERANCE);
  mien_path_add_stroke(round, mien_path_view(enlarged), pen.width, FALSE, TOLERANCE);

  if (keeps_round(&place, pen.width) &&
      are_equal(mien_path_view(part->path), mien_path_view(round))) {
    mien_path_clear(part->path);
    mien_path_add(part->path, spine, matrix);
    part->pen = pen.width;
  } else {
    mien_path_transform(part->path, 0, &place);
  }
  return part;
}
