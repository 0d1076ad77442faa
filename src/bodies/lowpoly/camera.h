/* How much of a low-poly body a view shows. It is measured once, so that the frame holds still. */
#pragma once

#include "bodies/lowpoly/visage.h"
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
  double reach;      /* the side of a portrait that holds a waving hand */
  double eye_radius, least_eye_radius;
  MienDisplay display;
} MienCamera;

MienCamera mien_camera_new(const MienShell *shell, const MienAnatomy *anatomy,
                           const MienVisage *visage, MienDisplay display);

gboolean mien_camera_is_portrait(const MienCamera *camera, MienFraming framing, MienView view);

/* What a frame has to make room for. */
typedef struct {
  double effect, arm; /* from 0 to 1, as one takes the corner or is raised */
  MienBounds posed;   /* a view of the whole draws back if this would leave it; it may be empty */
} MienDemands;

/* The map to the view's pixels, with y up. */
MienAxes mien_camera_lens(const MienCamera *camera, MienFraming framing, MienView view,
                          const MienDemands *demands);
