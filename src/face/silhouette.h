/* Paths as straight edges, to measure a shape by. This needs no rasteriser, so a shape measures
 * the same whichever Cairo is installed. */
#pragma once

#include "face/shape.h"

#define MIEN_GRID_CELLS 96

typedef struct {
  MienPoint from, to;
  double padding; /* half the pen of a stroke */
} MienEdge;

/* Which cells of the box are covered. */
typedef struct {
  guint8 cells[MIEN_GRID_CELLS][MIEN_GRID_CELLS];
} MienGrid;

/* The roles of a drawing's parts that its outline leaves out, since they move away from it. */
#define MIEN_LOOSE_ROLES (1U << MIEN_PART_ARM | 1U << MIEN_PART_EAR | 1U << MIEN_PART_HAT)

static inline gboolean
mien_part_is_in_outline(const MienShape *shape, const MienPart *part)
{
  return shape->is_drawing && !(MIEN_LOOSE_ROLES & 1U << part->role);
}

/* Arrays of MienEdge. A path without a pen is filled, and so closed. */
GArray *mien_edges_new(MienPathView path, double pen);
void mien_edges_add(GArray *edges, MienPathView path, double pen);
/* The outline and the parts that can widen it. */
GArray *mien_edges_of_shape(const MienShape *shape);

/* Positive for a clockwise one. */
double mien_subpath_area(MienPathView subpath);

MienBox mien_edges_bounds(const GArray *edges);

/* The vertical radius of the largest ellipse round a point that touches no edge. `aspect` is its
 * width over its height. */
double mien_edges_clearance(const GArray *edges, MienPoint centre, double aspect);

/* Sets the cells inside a filled path to a value. */
void mien_grid_fill(MienGrid *grid, MienPathView path, guint8 value);
gboolean mien_grid_covers(const MienGrid *grid, MienPoint point);
/* The covered area, in the box's units, and its centre. */
double mien_grid_area(const MienGrid *grid, MienPoint *centre);
