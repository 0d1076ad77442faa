#pragma once

#include <mien/mien-picture.h>

#include "scene/scene.h"

struct MienPicture {
  MienScene *scene;
  double scale;
  char *id_prefix; /* or NULL */
};

/* Takes a finished scene. Files of the picture are `scale` times its size, which is where the
 * limit on an output's side is enforced. */
MienPicture *mien_picture_new(MienScene *scene, double scale, const char *id_prefix,
                              GError **error);
