#pragma once

#include <mien/mien-picture.h>

#include "scene/scene.h"

struct MienPicture {
  MienScene *scene;
  MienScene *dark; /* of the same size, for a dark page; NULL unless the theme is auto */
  double scale;
  char *id_prefix; /* or NULL */
  char *title;     /* valid UTF-8 that says what it shows, or NULL */
};

/* Takes a finished scene and a title. Files of the picture are `scale` times its size, which is
 * where the limit on an output's side is enforced. */
MienPicture *mien_picture_new(MienScene *scene, double scale, const char *id_prefix, char *title,
                              GError **error);
