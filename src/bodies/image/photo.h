/* A picture as a body shows it: its pixels, and the round parts of it that a disc can show.
 * Immutable, and shared between threads. */
#pragma once

#include "base/color.h"
#include "raster/image.h"
#include "scene/mesh.h"

/* A larger picture is halved for as long as its shorter side stays at this or over. */
#define MIEN_PHOTO_SIDE 1024

/* A circle in the picture's pixels, which may reach outside it. */
typedef struct {
  MienPoint centre;
  double radius;
} MienCrop;

typedef struct {
  int width, height;
  MienCrop usual, whole;
  gboolean is_cut_out;
  MienColor edge; /* the mean color along the outline of what is opaque; clear if nothing is */

  MienMeshSet *meshes; /* the picture, and a mesh that takes its color away */
  GPtrArray *textures;
} MienPhoto;

MienPhoto *mien_photo_new(const MienImage *image, GError **error);
void mien_photo_free(MienPhoto *photo);

/* Its pixels as a PNG file. */
GBytes *mien_photo_encode(const MienPhoto *photo, GError **error);
