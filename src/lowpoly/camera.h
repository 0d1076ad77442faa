/* How much of a low-poly body a view shows. It is measured once, so that the frame holds still. */
#pragma once

#include "lowpoly/visage.h"
#include "motion/body.h"

/* A square of the viewer's space. */
typedef struct {
  double x, y; /* its centre */
  double side;
} MienShot;

typedef struct {
  MienShot whole;
  MienShot aside[2]; /* the whole, clear of an effect: at large sizes, and at the smallest */
  MienShot head;     /* the skull, at rest */
  double crown;      /* the top of its ears or hat */
  double eye_radius;
  MienDisplay display;
} MienCamera;

MienCamera mien_camera_new(const MienShell *shell, const MienAnatomy *anatomy,
                           const MienVisage *visage, MienDisplay display);

gboolean mien_camera_is_portrait(const MienCamera *camera, MienFraming framing, MienView view);

/* The map to the view's pixels, with y up. `room` runs from 0 to 1 as an effect takes the corner.
 * If `posed` is given and would leave the view of the whole, that draws back to hold it. */
MienAxes mien_camera_lens(const MienCamera *camera, MienFraming framing, MienView view, double room,
                          const MienBounds *posed);
