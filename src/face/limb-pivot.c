#include "face/limb-pivot.h"

#include "face/eye.h"

#define CELLS MIEN_MASK_CELLS
#define CELL MIEN_MASK_CELL

/* A limb that is this many times as long as it is wide has two ends. */
#define SLENDER 1.35
/* The share of its length that counts as an end. */
#define END 0.3
/* One end is the root if this much more of it touches the trunk. */
#define DECISIVE_CONTACT 0.4
/* These are in the box's units. */
#define NEIGHBORHOOD 12.0
#define LONGEST_HAND 9.0
#define HAND_CLEARANCE 4.5
/* An arm rises this far at most, and at least, in degrees. */
#define HIGHEST_ARM 68
#define LOWEST_ARM 32

typedef struct {
  MienMask all;
  MienMask contact; /* on the trunk or beside it, or else nearest to it */
  MienMask free;    /* the rest */
} Cells;

/* How far some cells reach in a direction. */
typedef struct {
  double low, high;
} Span;

MienTrunk *
mien_trunk_new(const MienMask *mask)
{
  MienTrunk *trunk = g_new(MienTrunk, 1);
  MienMask outside = *mask;

  mien_mask_invert(&outside);
  trunk->mask = *mask;
  trunk->depths = mien_mask_depths(mask, 1);
  trunk->distances = mien_mask_depths(&outside, 1);
  return trunk;
}

void
mien_trunk_free(MienTrunk *trunk)
{
  g_free(trunk->depths);
  g_free(trunk->distances);
  g_free(trunk);
}

static double
dot(MienPoint a, MienPoint b)
{
  return a.x * b.x + a.y * b.y;
}

static MienPoint
direction(MienPoint from, MienPoint to, MienPoint fallback)
{
  double length = mien_point_distance(from, to);

  return length < CELL / 4 ? fallback
                           : mien_point((to.x - from.x) / length, (to.y - from.y) / length);
}

static Span
span_of(const MienMask *mask, MienPoint axis)
{
  Span span = { HUGE_VAL, -HUGE_VAL };

  for (int cell = 0; cell < CELLS; cell++) {
    if (mask->cells[cell]) {
      double along = dot(mien_cell_centre(cell), axis);

      span = (Span){ MIN(span.low, along - CELL / 2), MAX(span.high, along + CELL / 2) };
    }
  }
  return span;
}

/* The cells of a mask that lie within a span. */
static MienMask
slice(const MienMask *mask, MienPoint axis, double low, double high)
{
  MienMask slice = *mask;

  for (int cell = 0; cell < CELLS; cell++) {
    if (mask->cells[cell]) {
      double along = dot(mien_cell_centre(cell), axis);

      slice.cells[cell] = along >= low && along <= high;
    }
  }
  return slice;
}

static MienMaskExtent
extent_of_slice(const MienMask *mask, MienPoint axis, double low, double high)
{
  MienMask cells = slice(mask, axis, low, high);

  return mien_mask_extent(&cells);
}

static void
sort_cells(Cells *cells, const MienMask *mask, const MienTrunk *trunk)
{
  float gap = HUGE_VALF;

  for (int cell = 0; cell < CELLS; cell++)
    gap = mask->cells[cell] ? MIN(gap, trunk->distances[cell]) : gap;
  for (int cell = 0; cell < CELLS; cell++)
    cells->contact.cells[cell] = mask->cells[cell] && trunk->distances[cell] <= gap + CELL;
  cells->all = cells->free = *mask;
  mien_mask_subtract(&cells->free, &cells->contact);
}

/* The principal axis, which points down. Returns the length over the width. */
static double
find_long_axis(const MienMask *mask, MienPoint *axis)
{
  MienPoint centre = mien_mask_extent(mask).centre;
  double xx = 0;
  double xy = 0;
  double yy = 0;

  for (int cell = 0; cell < CELLS; cell++) {
    if (mask->cells[cell]) {
      double x = mien_cell_centre(cell).x - centre.x;
      double y = mien_cell_centre(cell).y - centre.y;

      xx += x * x;
      xy += x * y;
      yy += y * y;
    }
  }

  double angle = atan2(2 * xy, xx - yy) / 2;
  double spread = mien_length(xx - yy, 2 * xy);

  angle += angle < 0 ? G_PI : 0;
  *axis = mien_point(cos(angle), sin(angle));
  return sqrt((xx + yy + spread) / (xx + yy - spread + CELL));
}

/* The share that touches the trunk, of the end that an axis starts from. */
static double
contact_of_end(const Cells *cells, MienPoint axis)
{
  Span span = span_of(&cells->all, axis);
  double high = mien_lerp(span.low, span.high, END) + CELL;

  return extent_of_slice(&cells->contact, axis, span.low, high).area /
         extent_of_slice(&cells->all, axis, span.low, high).area;
}

/* The way that a limb points, from its root. */
static MienPoint
find_axis(const MienShapeLimb *limb, const Cells *cells, gboolean is_in_front)
{
  gboolean is_arm = limb->role == MIEN_PART_ARM;
  MienMaskExtent free = mien_mask_extent(&cells->free);
  MienPoint down;

  if (find_long_axis(&cells->all, &down) >= SLENDER) {
    MienPoint up = mien_point(-down.x, -down.y);
    double lead = contact_of_end(cells, down) - contact_of_end(cells, up);

    if (fabs(lead) >= DECISIVE_CONTACT)
      return lead > 0 ? down : up;
    /* What lies along the body hangs from its top, as a wing or a hound's ear does. */
    if (down.y > fabsf(down.x) && (is_arm || is_in_front))
      return down;
    /* An arm across the chest starts at the side. */
    if (is_arm && is_in_front)
      return (down.x > 0) == (limb->side == MIEN_LEFT) ? down : up;
  }

  MienPoint usual = mien_point(0, is_arm ? 1 : -1);
  return free.area > 0 ? direction(mien_mask_extent(&cells->contact).centre, free.centre, usual)
                       : usual;
}

static MienPoint
find_inwards(const MienTrunk *trunk, MienPoint pivot, MienPoint axis)
{
  MienMask near = trunk->mask;
  MienPoint back = mien_point(-axis.x, -axis.y);

  for (int cell = 0; cell < CELLS; cell++)
    near.cells[cell] &= mien_point_distance(mien_cell_centre(cell), pivot) <= NEIGHBORHOOD;

  MienMaskExtent extent = mien_mask_extent(&near);
  return extent.area > 0 ? direction(pivot, extent.centre, back) : back;
}

/* The root is as long as the limb is wide, so that a round end turns about its own centre. */
static void
find_root(MienShapeLimb *limb, const Cells *cells, const MienTrunk *trunk, MienPoint axis)
{
  Span length = span_of(&cells->all, axis);
  double mean_width = mien_mask_extent(&cells->all).area / (length.high - length.low);
  double start = span_of(&cells->contact, axis).low;
  MienMask root = slice(&cells->contact, axis, start,
                        start + fmin(mean_width, (length.high - length.low) / 2) + CELL);
  MienPoint side = mien_point(-axis.y, axis.x);
  Span width = span_of(&root, side);
  double half = (width.high - width.low) / 2;

  limb->pivot = mien_mask_extent(&root).centre;
  limb->across = mien_point(side.x * half, side.y * half);
  limb->inwards = find_inwards(trunk, limb->pivot, axis);
  limb->depth = trunk->depths[mien_cell_at(limb->pivot.x, limb->pivot.y)];
}

/* The cells that are some way from the pivot. */
static MienMask
ring_of(const MienMask *mask, MienPoint pivot, double low, double high)
{
  MienMask ring = *mask;

  for (int cell = 0; cell < CELLS; cell++) {
    if (mask->cells[cell]) {
      double distance = mien_point_distance(mien_cell_centre(cell), pivot);

      ring.cells[cell] = distance >= low && distance <= high;
    }
  }
  return ring;
}

static void
find_tip(MienShapeLimb *limb, const MienDrawingMap *map)
{
  double reach = 0;

  for (int cell = 0; cell < CELLS; cell++) {
    if (map->inked.cells[cell])
      reach = fmax(reach, mien_point_distance(mien_cell_centre(cell), limb->pivot));
  }

  double wrist = reach - fmin(LONGEST_HAND, 0.35 * reach);
  MienMask hand = ring_of(&map->inked, limb->pivot, wrist, HUGE_VAL);
  MienMask sleeve = ring_of(&map->inked, limb->pivot, 0, 0.8 * wrist);
  MienSwatch hand_swatch = mien_drawing_map_swatch(map, &hand, 0);
  MienSwatch sleeve_swatch = mien_drawing_map_swatch(map, &sleeve, 0);

  limb->tip = mien_mask_extent(&hand).centre;
  limb->has_colors = hand_swatch.has_colors;
  limb->hand = hand_swatch.middle;
  limb->sleeve = sleeve_swatch.has_colors ? sleeve_swatch.middle : limb->hand;
}

static double
find_steepest(const MienShapeLimb *arm, const MienTrunk *trunk)
{
  double length = mien_point_distance(arm->pivot, arm->tip);
  double outwards = arm->side == MIEN_RIGHT ? 1 : -1;
  int degrees = LOWEST_ARM;

  for (; degrees < HIGHEST_ARM; degrees++) {
    int cell = mien_cell_at(arm->pivot.x + outwards * length * cos(mien_radians(degrees)),
                            arm->pivot.y - length * sin(mien_radians(degrees)));

    if (trunk->distances[cell] < HAND_CLEARANCE)
      break;
  }
  return degrees;
}

void
mien_limb_find_pivot(MienShapeLimb *limb, const MienDrawingMap *map, const MienTrunk *trunk,
                     gboolean is_in_front)
{
  g_autofree Cells *cells = g_new(Cells, 1);

  sort_cells(cells, &map->inked, trunk);
  if (limb->role == MIEN_PART_HAT) {
    limb->pivot = mien_mask_extent(&cells->contact).centre;
    return;
  }
  find_root(limb, cells, trunk, find_axis(limb, cells, is_in_front));
  find_tip(limb, map);
  limb->steepest = find_steepest(limb, trunk);
}
