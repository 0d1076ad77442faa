/* Flat shading. The silhouette is filled once in the body's paint, and light and shadow are
 * translucent tints over it, one path for each strength. So no background shows through the seams
 * between facets, and since tints are faint, the seams hardly show at all. */
#pragma once

#include "bodies/lowpoly/visibility.h"
#include "face/inks.h"
#include "scene/scene.h"

typedef struct MienShading MienShading;

/* It must not outlive `visibility`. */
MienShading *mien_shading_new(MienVisibility *visibility);
void mien_shading_free(MienShading *shading);

/* In pixels. What lies behind `front` is darkened, which tells one part from another. */
typedef struct {
  double front;
  double unit; /* the mesh's longest side */
} MienDepthCue;

/* What is drawn between these two is shaded with the body. */
void mien_shading_fill(MienShading *shading, const MienInks *inks, const MienMatrix *to_scene,
                       MienScene *scene);
void mien_shading_tint(MienShading *shading, const MienInks *inks, MienDepthCue cue,
                       const MienMatrix *to_scene, MienScene *scene);
