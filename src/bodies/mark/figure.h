/* One frame's body: the blend of the shapes that show, posed, with its hands, and fitted into the
 * box. The stage is where it stands before that fit, in the shape's units. */
#pragma once

#include "bodies/mark/frame.h"
#include "face/features.h"

/* How far a sticker's shadow reaches past its border, in the box's units. */
#define MIEN_STICKER_SHADOW 2.6
/* A snout is drawn smaller than in its file, to fit between large eyes. */
#define MIEN_SNOUT_SCALE 0.85

/* What is asked of a shape's own arm, in the shape's units. */
typedef struct {
  MienHandPose pose;
  MienPoint root, palm; /* of the arm that would come out in its place */
  double handover;      /* 0 to 1: how far it leaves the work to that one */
  double lag;           /* behind a hop */
} MienArmGoal;

/* A hand and its arm, on the stage. */
typedef struct {
  MienPoint shoulder, elbow, wrist; /* the arm is a quadratic curve */
  double arm_size;                  /* 0 while it is away */
  MienMatrix frame;                 /* from the units of art */
  double size;                      /* of the hand itself, in that frame */
  double open, glove;
  double inside; /* 0 to 1: how far it is in front of the body */
  double edge;   /* 0 to 1: it has one wherever it is, since a drawing has no even outline */
  MienArmGoal goal;
  const MienShapeLimb *own_arm; /* of the heaviest shape on this side, or NULL */
} MienHand;

/* It points into itself, and so cannot be copied. */
typedef struct {
  MienBox bounds;
  MienRim rim, room, overhang;
  double art_unit;
  MienMatrix anchors[MIEN_SHAPE_ANCHOR_COUNT];
  MienSeat seat;
  MienFeatures features; /* but for their matrix to the scene */
  MienHand hands[2];
  guint depths; /* has a bit for each at which it has art */
  gboolean has_overhang;
  double hat; /* 0 to 1: how far one has come on */

  MienMatrix pose; /* from the shape to the stage */
  MienMatrix stage_to_box;
  MienMatrix to_box; /* both */
  double keyline;    /* how far that reaches past a drawing, in the box's units */
  /* These are in the shape's units. */
  double outline_pen;
  double border; /* a sticker's */
  double pixel;
} MienFigure;

void mien_figure_init(MienFigure *figure, const MienMarkFrame *frame);

/* Where a point of a round body, in the units of art, is on the shape. */
MienPoint mien_figure_locate(const MienFigure *figure, double x, double y);

/* A piece of the props, accessories and coats that show. */
typedef struct {
  const MienPiece *piece;
  double periods;
  double size;         /* about its anchor */
  double opacity;      /* a coat fades, where all else grows */
  MienMatrix to_stage; /* from its anchor */
} MienPlacedPiece;

typedef void (*MienPieceFunc)(gpointer data, const MienPlacedPiece *placed);

void mien_figure_visit_art(const MienFigure *figure, const MienMarkFrame *frame, MienDepth depth,
                           MienPieceFunc visit, gpointer data);

static inline gboolean
mien_figure_has_art(const MienFigure *figure, MienDepth depth)
{
  return (figure->depths >> depth & 1) != 0;
}

/* The outline: the shape's own at rest, and during a morph one built in `scratch`. */
MienPathView mien_figure_outline(const MienMarkFrame *frame, MienPath *scratch);
