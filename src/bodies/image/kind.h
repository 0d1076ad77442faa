#pragma once

#include <mien/mien-image.h>

#include "bodies/kind.h"

extern const MienBodyKind mien_image_kind;

/* An asset that has no file until it is imported. */
MienAsset *mien_image_asset_new(const MienImage *image, GError **error);
