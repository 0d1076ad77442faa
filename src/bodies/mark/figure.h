/* One frame's body: the blend of the shapes that show, posed in the box. */
#pragma once

#include "bodies/mark/frame.h"

/* How far a sticker's shadow reaches past its border, in the box's units. */
#define MIEN_STICKER_SHADOW 2.6

/* A hand, in the shape's units. */
typedef struct {
  MienPoint centre;
  double angle; /* in degrees, clockwise from the right */
  double size;  /* 0 while it is away */
} MienHand;

typedef struct {
  MienBox bounds;
  MienSeat seat;
  double snout_height;
  MienHand hands[2];
  double bead;       /* 0 to 1: how far it has shrunk to a bead, as in a belt */
  double rim;        /* the outline's pen, in the shape's units */
  double border;     /* a sticker's, likewise */
  double pixel;      /* likewise */
  MienMatrix to_box; /* from the shape's units */
} MienFigure;

MienFigure mien_figure_new(const MienMarkFrame *frame);

/* The outline: the shape's own at rest, and during a morph one built in `scratch`. */
MienPathView mien_figure_outline(const MienMarkFrame *frame, MienPath *scratch);
/* Takes the pair. */
void mien_hands_add_path(const MienHand *hands, MienPath *path);
