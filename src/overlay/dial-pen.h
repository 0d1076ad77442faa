/* The strokes that dials are made of.
 *
 * A dial has units of its own, with the origin in its middle. Angles are in turns, clockwise from
 * the top. Each shape is added to a path, which a stroke or a fill then draws and empties. */
#pragma once

#include "scene/scene.h"

/* No dial reaches farther along either axis. */
#define MIEN_DIAL_EDGE 49.0

typedef struct {
  MienScene *scene;
  MienMatrix to_scene;
  MienPath *path;
  MienColor ink;
  double width;
  gboolean is_coarse; /* there is room for only a few, large marks */
} MienDialPen;

MienPoint mien_dial_point(double radius, double angle);

void mien_dial_add_line(const MienDialPen *pen, MienPoint from, MienPoint to);
void mien_dial_add_spoke(const MienDialPen *pen, double angle, double inner, double outer);
void mien_dial_add_arc(const MienDialPen *pen, double radius, double from, double to);
void mien_dial_add_disc(const MienDialPen *pen, MienPoint centre, double radius);
void mien_dial_add_triangle(const MienDialPen *pen, MienPoint a, MienPoint b, MienPoint c);
/* The part of a ring between two angles. */
void mien_dial_add_sector(const MienDialPen *pen, double inner, double outer, double from,
                          double to);

void mien_dial_stroke(const MienDialPen *pen, double width, double opacity);
/* `rounding` is a stroke round the fill, or 0. */
void mien_dial_fill(const MienDialPen *pen, double rounding, double opacity);
/* Strokes a cut through the group that is open. */
void mien_dial_cut(const MienDialPen *pen, double width);
