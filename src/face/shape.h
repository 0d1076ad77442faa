/* A body's outline and parts, scaled into a box of MIEN_BOX units and measured. Immutable. */
#pragma once

#include "face/art.h"
#include "face/plate.h"
#include "scene/gradient.h"

#define MIEN_BOX 100.0
#define MIEN_BOX_MIDDLE ((MienPoint){ MIEN_BOX / 2, MIEN_BOX / 2 })
#define MIEN_HULL_POINTS 32
#define MIEN_RING_POINTS 128
#define MIEN_ROOM_STEPS 7
#define MIEN_LARGEST_COORDINATE 1e6 /* in a file */

typedef enum {
  MIEN_LAYER_FRONT,
  MIEN_LAYER_BACK,
  MIEN_LAYER_SNOUT, /* rides on a face that has a snout, where a nose would be */
} MienLayer;

typedef enum {
  MIEN_PART_PLAIN,
  MIEN_PART_EYES,
  MIEN_PART_MOUTH,
  MIEN_PART_FACE,
  MIEN_PART_ARM,
  MIEN_PART_EAR,
  MIEN_PART_HAT,
} MienPartRole;

typedef struct MienShapeLimb MienShapeLimb;

/* Parts that are clipped and faded as one. They follow each other in their shape. */
typedef struct MienPartGroup MienPartGroup;
struct MienPartGroup {
  const MienPartGroup *parent; /* or NULL */
  double opacity;
  MienPath *clip;       /* or NULL */
  gboolean is_even_odd; /* the clip's fill rule */
};

typedef struct {
  MienPath *path;
  gboolean is_even_odd;
  MienTone tone;
  gboolean has_color;     /* of its own, in place of the tone */
  guint32 color;          /* 0xRRGGBBAA */
  MienGradient *gradient; /* in place of that color, or NULL */
  double opacity;
  const MienPartGroup *group; /* the innermost that it is in, or NULL */
  MienPartRole role;          /* its own, or that of the nearest group with one */
  guint limb; /* from 1, and the same for all parts of one limb or feature; 0 without a role */
  MienLayer layer;
  double pen;            /* 0 for a filled part */
  gboolean is_fine;      /* left out at small sizes */
  gboolean is_under_hat; /* as a stem is, which a hat replaces */
  gboolean is_arm;       /* it turns about its shoulder to act */
  MienPoint shoulder;
  const MienShapeLimb *moves_with; /* or NULL */
  MienPath *contour; /* round a broad area of a drawing, within its clips; else NULL */
} MienPart;

/* A body scaled about the middle of the box, and then moved. */
typedef struct {
  double scale, dx, dy;
} MienPlacement;

/* What shows in some area of a drawing: a tone, or else a range of its own colors. */
typedef struct {
  gboolean has_colors;
  MienTone tone;
  MienColor dark, middle, light;
} MienSwatch;

/* What the inks of a drawing follow. */
typedef struct {
  gboolean has_color; /* of its own throughout, in place of the look's */
  MienColor color;    /* the main one */
  gboolean has_skin;  /* round a face of its own, which is then the main color, as hands need */
  MienSwatch under_eyes, under_mouth;
  MienSwatch edge;         /* where it meets the page */
  MienSwatch against_tint; /* where it would meet a backing */
} MienDrawingColors;

/* How the live face follows a drawn one, in eye radii. A zeroed one leaves it to the family. */
typedef struct {
  double eye_x, eye_y;
  double eye_rise; /* of the right eye; the left falls as far */
  double mouth_x, mouth_y;
  double mouth_growth; /* as a share of its size */
  gboolean has_nose;
  gboolean hides_mouth; /* until it talks */
} MienFaceFit;

typedef struct MienShape MienShape;
struct MienShape {
  char *name;
  gboolean is_drawing;   /* its parts are all of it: the outline is only measured, never filled */
  gboolean is_one_color; /* a drawing all of one flat color */
  MienPath *outline;     /* under the non-zero rule, whatever the file's was */
  MienPart *parts;       /* in drawing order, with those of groups in their place */
  guint part_count, limb_count;
  GPtrArray *groups; /* of MienPartGroup */
  GPtrArray *limbs;  /* of MienShapeLimb */

  MienBox bounds;
  double reach;           /* from the middle of the box to its farthest point */
  MienPoint round_centre; /* of the smallest circle round the hull, on the box's middle line */
  double round_reach;     /* that circle's radius */
  MienPoint hull[MIEN_HULL_POINTS]; /* a convex polygon round all of it */
  MienPoint ring[MIEN_RING_POINTS]; /* the outline, in step with that of every other shape */
  MienPath *islands;                /* the outline's other subpaths, which the ring leaves out */
  gboolean is_clockwise;            /* which decides whether an island is a hole */
  gboolean is_simple;               /* if the outline clearly does not cross itself */
  MienSeat seat;
  MienRim rim;                                 /* of the outline */
  MienRim room;                                /* of the face, which hair and leaves take from */
  MienMatrix anchors[MIEN_SHAPE_ANCHOR_COUNT]; /* from the units of art */
  MienRim overhang; /* how far a drawing goes on past where a round body would end */
  double art_unit;  /* of art that does not stretch with the shape */
  gboolean has_ears;
  MienPath *shade; /* the lowest edge of the outline, or NULL */
  MienBox snout;   /* empty without one */
  MienPlacement rooms[MIEN_ROOM_STEPS];

  MienMatrix to_box; /* from the units of its file */
  MienFaceFit fit;
  MienDrawingColors colors;
  MienShape *as_drawn; /* before it made way for a face, or NULL if it did not have to */
};

/* Reads a shape file. One that does not name itself gets `default_name`, which may be NULL. */
MienShape *mien_shape_read(MienJsonReader *reader, const char *default_name, GError **error);
/* While it is being read, moves and evenly scales its outline, parts, gradients and clips. */
void mien_shape_transform(MienShape *shape, const MienMatrix *matrix);
MienShape *mien_shape_ref(MienShape *shape);
void mien_shape_unref(MienShape *shape);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienShape, mien_shape_unref)
