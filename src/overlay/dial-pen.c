#include "overlay/dial-pen.h"

/* One cubic curve is a good arc up to this many turns. */
#define LONGEST_CURVE 0.125

MienPoint
mien_dial_point(double radius, double angle)
{
  return mien_point(radius * sin(angle * MIEN_TAU), -radius * cos(angle * MIEN_TAU));
}

void
mien_dial_add_line(const MienDialPen *pen, MienPoint from, MienPoint to)
{
  mien_path_move_to(pen->path, from);
  mien_path_line_to(pen->path, to);
}

void
mien_dial_add_spoke(const MienDialPen *pen, double angle, double inner, double outer)
{
  mien_dial_add_line(pen, mien_dial_point(inner, angle), mien_dial_point(outer, angle));
}

static void
continue_arc(MienPath *path, double radius, double from, double to)
{
  int count = MAX((int)ceil(fabs(to - from) / LONGEST_CURVE), 1);
  double step = (to - from) / count;
  double handle = 4.0 / 3 * tan(step * MIEN_TAU / 4);

  for (int i = 0; i < count; i++) {
    MienPoint start = mien_dial_point(radius, from + i * step);
    MienPoint end = mien_dial_point(radius, from + (i + 1) * step);

    mien_path_curve_to(path, mien_point(start.x - handle * start.y, start.y + handle * start.x),
                       mien_point(end.x + handle * end.y, end.y - handle * end.x), end);
  }
}

void
mien_dial_add_arc(const MienDialPen *pen, double radius, double from, double to)
{
  mien_path_move_to(pen->path, mien_dial_point(radius, from));
  continue_arc(pen->path, radius, from, to);
}

void
mien_dial_add_disc(const MienDialPen *pen, MienPoint centre, double radius)
{
  if (radius > 0)
    mien_path_add_ellipse(pen->path, centre, radius, radius);
}

void
mien_dial_add_triangle(const MienDialPen *pen, MienPoint a, MienPoint b, MienPoint c)
{
  mien_dial_add_line(pen, a, b);
  mien_path_line_to(pen->path, c);
  mien_path_close(pen->path);
}

void
mien_dial_add_sector(const MienDialPen *pen, double inner, double outer, double from, double to)
{
  mien_dial_add_arc(pen, outer, from, to);
  mien_path_line_to(pen->path, mien_dial_point(inner, to));
  continue_arc(pen->path, inner, to, from);
  mien_path_close(pen->path);
}

static void
draw(const MienDialPen *pen, double width, gboolean filled, double opacity)
{
  MienStyle style = { mien_paint_flat(pen->ink), (float)opacity, (float)width, filled };

  mien_scene_draw(pen->scene, mien_path_view(pen->path), &pen->to_scene, style);
  mien_path_clear(pen->path);
}

void
mien_dial_stroke(const MienDialPen *pen, double width, double opacity)
{
  draw(pen, width, FALSE, opacity);
}

void
mien_dial_fill(const MienDialPen *pen, double rounding, double opacity)
{
  draw(pen, rounding, TRUE, opacity);
}

void
mien_dial_cut(const MienDialPen *pen, double width)
{
  mien_scene_erase(pen->scene, mien_path_view(pen->path), &pen->to_scene,
                   mien_style_stroke(mien_paint_flat(pen->ink), 1, width));
  mien_path_clear(pen->path);
}
