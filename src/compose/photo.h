/* A photo among the characters of a stack: cropped to a disc, as large as a typical body. */
#pragma once

#include <mien/mien-image.h>

#include "scene/scene.h"

typedef struct MienPhoto MienPhoto;

MienPhoto *mien_photo_new(const MienImage *image, GError **error);
void mien_photo_free(MienPhoto *photo);

/* These make a scene with a side of `size`. The disc alone is cheaper to cut out than the photo. */
MienScene *mien_photo_draw(const MienPhoto *photo, double size);
MienScene *mien_photo_draw_disc(double size);
/* Where a portrait has its face. */
MienBox mien_photo_face(double size);
