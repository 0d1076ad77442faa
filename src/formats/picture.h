#pragma once

#include <mien/mien-picture.h>

#include "scene/scene.h"

/* Takes a finished scene. Files of the picture are `scale` times its size, which is where the
 * limit on an output's side is enforced. */
MienPicture *mien_picture_new(MienScene *scene, double scale, const char *id_prefix,
                              GError **error);
const MienScene *mien_picture_scene(const MienPicture *self);

/* The names of the formats, in the order of MienPictureFormat. They are also the files' extensions.
 */
extern const char *const mien_picture_format_names[];

gboolean mien_picture_format_from_path(const char *path, MienPictureFormat *format, GError **error);
