/* What shows over or round any body: the badge of its state in a top corner, an unread count in
 * a bottom one, and a HUD's dial. */
#pragma once

#include "face/traits.h"
#include "motion/body.h"
#include "overlay/count.h"
#include "overlay/dial.h"
#include "overlay/effect.h"

struct MienOverlay {
  /* Of MienEffect, or NULL for none. One character may be drawn at several sizes at once. */
  MienCrossfade effects, small_effects;
  MienBadgeMode badge_mode;
  MienCount count;
  MienDials dials;
  MienFonts *fonts; /* or NULL for the system's */
  MienColor ink;
  double line_weight;
  gboolean has_chips; /* a disc behind each badge, as the body leaves no room */
  MienColor page;
};

MienOverlay *mien_overlay_new(void);
void mien_overlay_free(MienOverlay *overlay);
/* From now on it takes each direction that the body does. It must outlast the body. */
void mien_overlay_attach(MienOverlay *overlay, MienBody *body);

gboolean mien_overlay_is_moving(const MienOverlay *overlay, MienMoment moment);
/* The badges and belts that show at a size. */
const MienCrossfade *mien_overlay_effects(const MienOverlay *overlay, double size);
/* From 0 to 1: how far the belts have come in, or else the badges that show at every size. */
double mien_overlay_presence(const MienOverlay *overlay, double age, gboolean of_belts);

/* Draws a posed body and its overlay. */
void mien_overlay_draw_body(const MienBody *body, const MienMoment *moment, const double *values,
                            MienView view, MienScene *scene);
/* Where a point of that drawing is in the view of the body alone. */
MienPoint mien_overlay_point_to_body(const MienBody *body, const MienMoment *moment, MienView view,
                                     MienPoint point);

/* The rest is for a body that draws its overlay itself. */

typedef struct {
  const MienOverlay *overlay;
  MienMoment moment;
  MienOptics optics;
  double size; /* of the view */
  MienColor ink;
  double line_weight;
  gboolean is_mirrored; /* the corner of the badge, but no sign, belt or dial */
} MienOverlayFrame;

/* The disc that the body must stay in, blended over the dials that show, as the body sees it. It
 * has no radius when none does. */
MienDisc mien_overlay_room(const MienOverlayFrame *frame);
/* Where a line of text can go under the body, clear of the count. */
MienBox mien_overlay_caption_box(const MienOverlayFrame *frame);
/* These go under the body, and over it. */
void mien_overlay_draw_dials(const MienOverlayFrame *frame, MienScene *scene);
void mien_overlay_draw_effects(const MienOverlayFrame *frame, MienScene *scene);
