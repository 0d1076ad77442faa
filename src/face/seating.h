/* Decides where a drawing's face goes, and what the drawing needs for that face to be read. */
#pragma once

#include "face/drawn-face.h"
#include "face/shape-measure.h"

/* The share of its height, from the top, at which the body behind an emblem is widest. */
#define MIEN_BODY_WAIST 0.56

typedef enum {
  MIEN_BACKING_NONE,
  MIEN_BACKING_FILL,     /* a tint in the drawing's holes, one of which holds the face */
  MIEN_BACKING_PANEL,    /* an oval over it */
  MIEN_BACKING_BODY,     /* a plump body behind it, on which it is an emblem */
  MIEN_BACKING_PORTRAIT, /* the same body, to which it is cropped round a small drawn face */
} MienBacking;

typedef struct {
  MienSeat seat;
  MienFaceFit fit;
  gboolean is_on_skin; /* of a face that was found by its form */
  MienBacking backing;
  MienMask fill;
  MienBox body;
  GArray *subpaths;  /* the chosen ones give way to the face */
  gboolean moves;    /* they move, in place of going */
  MienMatrix matrix; /* by which they move, or a whole portrait does */
} MienSeating;

/* The map is without the parts for eyes and a mouth, so that it shows what is under them.
 * It never fails, and never makes a face smaller than MIEN_LEAST_EYE_RADIUS unless the hint does.
 * It lasts until the drawing is edited. */
MienSeating *mien_seating_new(const MienShape *shape, const MienDrawingMap *map, MienSeatHint hint);
void mien_seating_free(MienSeating *seating);

/* Whether anything of the drawing has to change. */
gboolean mien_seating_edits(const MienSeating *seating);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienSeating, mien_seating_free)
