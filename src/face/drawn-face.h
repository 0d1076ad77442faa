/* Finds the face that a drawing already has: by the roles of its parts, or else by their forms. */
#pragma once

#include "face/drawing.h"

/* A feature that was not found has an empty box. */
typedef struct {
  MienBox eyes[2];
  MienBox nose; /* or beak, which stays */
  MienBox mouth;
  MienBox layer;     /* round the parts with the role `face` */
  double width;      /* of the head, if it has eyes */
  gboolean is_named; /* any of it has a role */
} MienDrawnFace;

static inline gboolean
mien_part_is_feature(const MienPart *part)
{
  return part->role == MIEN_PART_EYES || part->role == MIEN_PART_MOUTH ||
         part->role == MIEN_PART_FACE;
}

/* Chooses the subpaths that give way to the live face. */
MienDrawnFace mien_drawn_face_find(GArray *subpaths, const MienDrawingMap *map,
                                   const MienMask *silhouette);
