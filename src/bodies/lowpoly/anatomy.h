/* Which bones of a shell are its head, spine, arms and tail: by their names, or else their places.
 */
#pragma once

#include "bodies/lowpoly/shell.h"

typedef enum {
  MIEN_ROLE_NONE,
  MIEN_ROLE_SPINE, /* it carries the head, and can bend without lifting a foot */
  MIEN_ROLE_HEAD,
  MIEN_ROLE_TAIL, /* it sways from side to side */
  MIEN_ROLE_LEG,  /* one of many, which can stir while the others stand */
} MienRole;

typedef struct {
  int parent; /* an earlier bone, or -1. A body that hangs from its head does not turn with it. */
  MienVector pivot, tip;
  MienRole role;
  guint rank;       /* how many of its role lead up to it; for a leg, how many come before it */
  gboolean is_head; /* it is the head, or goes with it */
} MienLimb;

typedef struct {
  int upper, lower; /* bones, or -1 */
  gboolean hangs;   /* it is a true arm, and not a wing or a foreleg */
  double crowding;  /* 0 to 1: how far the head is in the way of raising it */
} MienArm;

typedef struct {
  MienLimb *limbs; /* one for each bone */
  guint limb_count;
  guint head;
  guint skull; /* the tube that the face is centred on */
  MienBounds skull_bounds;
  MienBounds head_bounds; /* with its ears, hat or snout */
  guint spine_count, tail_count;
  MienArm arms[2]; /* on the left and the right of the page */
  double length;   /* from 0, for one that stands upright, to 1, for one that is long and low */
} MienAnatomy;

MienAnatomy *mien_anatomy_new(const MienShell *shell);
void mien_anatomy_free(MienAnatomy *anatomy);

gboolean mien_anatomy_is_on_head(const MienAnatomy *anatomy, const MienShell *shell, guint facet);
