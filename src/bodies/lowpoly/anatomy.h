/* Finds a mesh's head, spine, arms and tail, by bone names or else by position. */
#pragma once

#include "bodies/lowpoly/render-mesh.h"

typedef enum {
  MIEN_ROLE_NONE,
  MIEN_ROLE_SPINE, /* it carries the head, and can bend without lifting a foot */
  MIEN_ROLE_HEAD,
  MIEN_ROLE_TAIL, /* it sways from side to side */
  MIEN_ROLE_LEG,  /* one of many, which can move while the others stand */
} MienRole;

typedef struct {
  int parent; /* an earlier bone, or -1. A body that hangs from its head does not turn with it. */
  MienVector pivot, tip;
  MienRole role;
  guint rank;       /* its place in its chain; for a leg, its place among the limbs */
  gboolean is_head; /* it is the head, or goes with it */
} MienLimb;

typedef struct {
  int upper, lower, hand; /* bones, or -1 */
  gboolean hangs;         /* it is a true arm, and not a wing or a foreleg */
} MienArm;

typedef struct {
  MienLimb *limbs; /* one for each bone */
  guint limb_count;
  guint head;
  guint skull; /* the tube that the face is centred on */
  MienBounds skull_bounds;
  MienBounds head_bounds; /* with its ears, hat or snout */
  double neck_gap;        /* how far the head must come down to sit on the body */
  guint spine_count, tail_count;
  MienArm arms[2]; /* on the left and the right of the page */
  double length;   /* from 0 for an upright body to 1 for a long, low one */
} MienAnatomy;

/* The last of an arm's bones, or -1 if there is no arm. */
static inline int
mien_arm_end(const MienArm *arm)
{
  return MAX(arm->upper, MAX(arm->lower, arm->hand));
}

/* It also makes the mesh's head rigid. */
MienAnatomy *mien_anatomy_new(MienRenderMesh *mesh);
void mien_anatomy_free(MienAnatomy *anatomy);
