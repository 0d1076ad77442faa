/* Frames a low-poly body. The shots are measured once, so that the framing holds still. */
#pragma once

#include "bodies/lowpoly/face-decal.h"
#include "motion/body.h"

/* A square of the viewer's space. */
typedef struct {
  double x, y; /* its centre */
  double side;
} MienShot;

typedef struct {
  MienShot whole;
  MienShot aside[2]; /* the whole, clear of an effect: at large sizes, and at the smallest */
  double head_x, head_width; /* of the skull, at rest */
  double scalp, chin;        /* its top and bottom */
  double crown;              /* the top of its ears or hat */
  double floor;              /* a portrait ends above this, so that the body runs off its edge */
  double reach;              /* the side of a portrait that holds a waving hand */
  double eye_radius, least_eye_radius;
  MienDisplay display;
} MienCamera;

MienCamera mien_camera_new(const MienRenderMesh *mesh, const MienAnatomy *anatomy,
                           const MienFaceDecal *decal, MienDisplay display);

gboolean mien_camera_is_portrait(const MienCamera *camera, MienFraming framing, MienView view);

/* What a frame has to make room for. */
typedef struct {
  double effect, arm; /* from 0 to 1, as an effect appears or an arm is raised */
  MienBounds posed;   /* the whole shot zooms out to hold this; it may be empty */
} MienClearance;

/* The orthographic projection to the view's pixels, with y up. */
MienAxes mien_camera_projection(const MienCamera *camera, MienFraming framing, MienView view,
                                const MienClearance *clearance);
