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
  /* The whole, clear of an effect: with the arms down and up, at large sizes and at the smallest.
   */
  MienShot aside[2][2];
  double head_x, head_width; /* of the skull, at rest */
  double scalp, chin;        /* its top and bottom */
  double crown;              /* the top of its ears or hat */
  double floor;              /* a portrait ends above this, so that the body runs off its edge */
  double reach;              /* the side of a portrait that holds a waving hand */
  double top, ground;        /* of the figure, at rest */
  double eye_radius, least_eye_radius;
  MienDisplay display;
} MienCamera;

MienCamera mien_camera_new(const MienRenderMesh *mesh, const MienAnatomy *anatomy,
                           const MienFaceDecal *decal, MienDisplay display);

gboolean mien_camera_is_portrait(const MienCamera *camera, MienFraming framing, MienView view);

/* What a frame has to make room for. */
typedef struct {
  double effect, arm; /* from 0 to 1, as an effect appears or an arm is raised */
  double hop;         /* how high the figure may go */
  /* Any of these may be empty. */
  MienBounds worn;  /* the art on its head, at rest, so that the shot holds still */
  MienBounds head;  /* its skull and its art, as posed: a portrait moves to hold this */
  MienBounds posed; /* everything: the whole shot zooms out to hold this */
} MienClearance;

/* The orthographic projection to the view's pixels, with y up. */
MienAxes mien_camera_projection(const MienCamera *camera, MienFraming framing, MienView view,
                                const MienClearance *clearance);
