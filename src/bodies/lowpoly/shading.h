/* Lights the facets of a sight, and paints them.
 *
 * The silhouette is filled once, in the body's own paint. Light and shadow are glazes over that, a
 * path to each strength. So no background can show between two facets, and since a glaze is thin,
 * neither can the paint below it. */
#pragma once

#include "bodies/lowpoly/outline.h"
#include "face/inks.h"
#include "scene/scene.h"

typedef struct MienShading MienShading;

/* It must not outlive the sight or the outliner. */
MienShading *mien_shading_new(const MienSight *sight, MienOutliner *outliner);
void mien_shading_free(MienShading *shading);

/* In the sight's pixels. What lies behind `front` darkens, which tells one part from another. */
typedef struct {
  double front;
  double unit; /* the shell's longest side */
} MienDepthCue;

void mien_shading_draw(MienShading *shading, const MienInks *inks, MienDepthCue cue,
                       const MienMatrix *to_scene, MienScene *scene);
