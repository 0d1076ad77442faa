/* Drawings from faces/: props, signs, accessories and coats, and the pieces that badges are made of
 * too. A piece is a path in one color, which may move over a period. */
#pragma once

#include "base/color.h"
#include "base/data.h"
#include "scene/path.h"

#define MIEN_MOST_TRACK_KEYS 12
#define MIEN_PIECE_CORNERS 8
#define MIEN_LONGEST_ART 200 /* of any length in a file */

/* Colors that follow from the look. Shape files can name the first four. */
typedef enum {
  MIEN_TONE_BODY,
  MIEN_TONE_INNER,
  MIEN_TONE_HAIR,
  MIEN_TONE_LEAF,
  MIEN_TONE_SHADE,
  MIEN_TONE_LIT,
  MIEN_TONE_DEEP,
  MIEN_TONE_FACE,
  MIEN_TONE_BLUSH,
  MIEN_TONE_TRIM,
  MIEN_TONE_TRIM_SHADE,
  MIEN_TONE_PROP,
  MIEN_TONE_PROP_DETAIL,
  MIEN_TONE_ACCENT,
} MienTone;

/* Art is drawn for a round body of this radius, in tenths of an eye radius. Anchors fit it to
 * any other. */
#define MIEN_ART_RADIUS 44.0

/* Where a piece's origin is, and what it stretches with. */
typedef enum {
  /* Measured from a shape's outline. */
  MIEN_ANCHOR_BODY,     /* the middle; the outline is MIEN_ART_RADIUS away on all four sides */
  MIEN_ANCHOR_CROWN,    /* the chord that a hat sits on, from -10 to 10 */
  MIEN_ANCHOR_FOREHEAD, /* a chord from -40 to 40, above the brows */
  MIEN_ANCHOR_NECK,     /* the same, under the mouth */
  MIEN_ANCHOR_TEMPLE,   /* the upper left of the head, clear of the eye */
  MIEN_ANCHOR_EARS,     /* as the body, but at the level of the ears and over any hair */
  MIEN_ANCHOR_LEFT_EAR, /* these two mirror each other: x points outwards */
  MIEN_ANCHOR_RIGHT_EAR,
  MIEN_ANCHOR_CHIN,
  MIEN_ANCHOR_GROUND, /* under the face; it stays put when the body moves */
  /* On the face's plate. */
  MIEN_ANCHOR_FACE,
  MIEN_ANCHOR_LEFT_EYE, /* these two mirror each other, and grow with the eyes */
  MIEN_ANCHOR_RIGHT_EYE,
  MIEN_ANCHOR_BRIDGE, /* between the rims of glasses, which are at -10 and 10 */
  MIEN_ANCHOR_MOUTH,
  /* Posed. */
  MIEN_ANCHOR_LEFT_HAND, /* the fingers point up */
  MIEN_ANCHOR_RIGHT_HAND,
  MIEN_ANCHOR_POINT, /* a point of the round body, or beside it */
} MienAnchor;

#define MIEN_SHAPE_ANCHOR_COUNT (MIEN_ANCHOR_GROUND + 1)

typedef enum {
  MIEN_DEPTH_FRONT, /* over the face, and under the hands */
  MIEN_DEPTH_BACK,  /* behind the body */
  MIEN_DEPTH_SKIN,  /* on the body under the face, and cut to the outline */
  MIEN_DEPTH_TOP,   /* over the hands */
} MienDepth;

typedef enum {
  MIEN_TRACK_KIND_X,
  MIEN_TRACK_KIND_Y,
  MIEN_TRACK_KIND_TURN,
  /* These rest at 1. */
  MIEN_TRACK_KIND_SCALE,
  MIEN_TRACK_KIND_STRETCH, /* of the height alone, and not of the pen */
  MIEN_TRACK_KIND_OPACITY,
  MIEN_TRACK_KIND_COUNT,
} MienTrackKind;

/* Values evenly spaced over one period, and eased between. The first is that of a still. */
typedef struct {
  float keys[MIEN_MOST_TRACK_KEYS];
  guint count;
} MienKeys;

typedef struct {
  MienPath *path;
  double pen;
  gboolean is_filled;
  gboolean is_fine; /* left out at small sizes */
  gboolean is_cut;  /* out of the pieces before it, in a badge; these come last */
  gboolean has_color;
  MienColor color;
  MienTone tone; /* of one that has no color */
  MienDepth depth;
  MienAnchor anchor;
  MienPoint point; /* of MIEN_ANCHOR_POINT */

  double phase; /* periods ahead of the others */
  /* Over each period these run evenly, and then start again. */
  double spin;  /* degrees about its own origin */
  double orbit; /* degrees about the anchor */
  double travel[2];
  double growth; /* of its scale */
  MienKeys tracks[MIEN_TRACK_KIND_COUNT];

  MienPoint corners[MIEN_PIECE_CORNERS]; /* of an octagon round all that it covers in a period */
} MienPiece;

/* Whether it changes over a period. */
gboolean mien_piece_moves(const MienPiece *piece);
/* Sets its corners, from some moments of its period. That is quick, but can miss a fast move. */
void mien_piece_find_corners(MienPiece *piece, int phases);
/* Sets them so that they miss nothing, and returns the farthest that it ever is from its anchor. */
double mien_piece_measure(MienPiece *piece, gboolean fades_by_size, double least_pen);

/* From 0 to 1. A piece that travels or grows is gone at both ends of its way, where it jumps back.
 */
double mien_piece_presence(const MienPiece *piece, double periods);
/* The map that puts a piece's path as it is at a time, scaled about its own origin, and its pen. */
MienMatrix mien_piece_pose(const MienPiece *piece, double periods, double scale, double least_pen,
                           double *pen);
/* Appends the path through that map, and returns the pen. */
double mien_piece_add_path(const MienPiece *piece, double periods, double scale, double least_pen,
                           MienPath *path);

typedef struct {
  const char *name;
  MienPiece *pieces;
  guint piece_count;
  double period;    /* in seconds, or 0 if nothing moves */
  guint32 anchors;  /* has a bit for each that its pieces use */
  gboolean is_loud; /* a coat would clash with an accessory, or a prop with a sign */
  gboolean repeats_badge;
} MienArt;

/* All hold MienArt. Props come with full acting, and signs such as a tear are part of the face. */
extern MienTable mien_props_table;
extern MienTable mien_signs_table;
extern MienTable mien_accessories_table;
extern MienTable mien_coats_table;

static inline gboolean
mien_art_uses(const MienArt *art, MienAnchor anchor)
{
  return art && (art->anchors >> anchor & 1);
}

/* The size of art that has a weight in a cross-fade. One is gone before the next comes, which
 * swells a little past its size. */
double mien_art_size(double weight);
