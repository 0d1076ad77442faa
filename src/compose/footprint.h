/* The room that a finished scene takes up, whatever body drew it. */
#pragma once

#include "scene/scene.h"

/* Adds erasers for the whole silhouette of `subject`, moved across by `shift` and grown by `gap`.
 * What it only outlines or lets show through counts as solid. Pieces outside `within` are left
 * out, since each costs a PDF file many clips. */
void mien_footprint_erase(MienScene *scene, const MienScene *subject, double shift, double gap,
                          MienBox within);

/* A box round the part of the silhouette that lies between two heights. */
MienBox mien_footprint_between(const MienScene *subject, double top, double bottom);
