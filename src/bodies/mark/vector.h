/* Draws a figure with paths: its body in vector.c, a drawing in vector-drawing.c, and its hands and
 * art in vector-art.c. The pixel series samples these layers. */
#pragma once

#include "bodies/mark/figure.h"

#define MIEN_CUFF_COLOR MIEN_COLOR_HEX(0xf08c00)

typedef struct {
  const MienMarkFrame *frame;
  const MienInks *inks;
  MienScene *scene;
  const MienFigure *figure;
  MienMatrix to_scene, stage_to_scene; /* from the shape's units, and from the stage */
  MienPaint body;
  double border; /* round a silhouette, in the scene's units */

  gboolean is_on_grid; /* the scene's units are cells, and art moves by whole ones */
  /* What replaces the anchors of the left eye, the right eye and the bridge, or NULL. */
  const MienMatrix *lenses;
} MienVectorPainter;

MienVectorPainter mien_vector_painter_new(const MienMarkFrame *frame, MienFigure *figure,
                                          MienScene *scene);

/* The body's paint, gradient and all, with its middle color moved to another. */
MienPaint mien_vector_tint(const MienVectorPainter *painter, MienColor color);

MienPaint mien_vector_tone(const MienVectorPainter *painter, MienTone tone);

/* A part as one frame shows it. */
typedef struct {
  const MienPart *part;
  MienMatrix to_scene;
  double opacity;
} MienPlacedPart;

/* Takes a part of the share's shape. Returns whether it shows. */
gboolean mien_vector_place_part(const MienVectorPainter *painter, MienShare share,
                                const MienPart *part, MienPlacedPart *placed);

/* The shapes that are drawings, with their keylines. */
void mien_vector_draw_drawings(const MienVectorPainter *painter);
/* What their outlines leave out, in the painter's paint and with its border. */
void mien_vector_back_limbs(const MienVectorPainter *painter);

/* What light falls on, and the color of its dark side. */
typedef struct {
  MienBox box;
  MienColor shade;
} MienRelief;

/* Lights and shades what a path covers in a style, as far as the finish is soft. */
void mien_vector_draw_relief(const MienVectorPainter *painter, MienPathView path,
                             const MienMatrix *to_scene, MienStyle style, MienRelief relief);

/* The body and its face, with all that is behind them. */
void mien_vector_draw_body(const MienVectorPainter *painter);

void mien_vector_draw_art(const MienVectorPainter *painter, MienDepth depth);
/* The whole arm, which goes behind the body. */
void mien_vector_draw_arm(const MienVectorPainter *painter, const MienHand *hand);
/* The hand, and what of its arm is in front of the body. */
void mien_vector_draw_hand(const MienVectorPainter *painter, const MienHand *hand);

/* The hands and art, in the painter's paint. With a border they are a sticker's backing, and are
 * joined to the body. Without, they are the shadows of what is in front of it. */
void mien_vector_draw_silhouettes(const MienVectorPainter *painter);
