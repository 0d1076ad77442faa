#pragma once

#include "face/act.h"
#include "face/optics.h"
#include "overlay/overlay.h"
#include "text/text.h"

/* Everything that one frame of a mark depends on. */
typedef struct {
  MienLookValues values;
  MienMoment moment;
  const MienState *state;
  const MienFamily *family;
  const MienCrossfade *shapes;
  const MienActFades *fades;
  const MienOverlay *overlay;
  MienVariant variant;  /* every vector one counts as solid, since the inks tell them apart */
  gboolean is_mirrored; /* the body and the corner of its effects, but no sign, belt or dial */
  int grid;
  MienTextMemo *readout_memo; /* of the HUD as a kaomoji shows it */
  MienView view;
  MienOptics optics;
} MienMarkFrame;

static inline MienOverlayFrame
mien_mark_frame_overlay(const MienMarkFrame *frame)
{
  return (MienOverlayFrame){ frame->overlay,
                             frame->moment,
                             frame->optics,
                             frame->view.size,
                             frame->values.inks.accent,
                             frame->values.face.line_weight,
                             frame->is_mirrored };
}

/* The three series. The pixel one writes colored half-blocks, two rows of cells to a line. */
void mien_vector_paint(const MienMarkFrame *frame, MienScene *scene);
void mien_pixel_paint(const MienMarkFrame *frame, MienScene *scene);
void mien_pixel_write(const MienMarkFrame *frame, GString *text);
void mien_kaomoji_paint(const MienMarkFrame *frame, MienScene *scene);
void mien_kaomoji_write(const MienMarkFrame *frame, GString *text);
