/* The color and alpha modes of meshes, on native words of premultiplied 0xAARRGGBB. */
#pragma once

#include "scene/mesh.h"

/* Whether a brush does this one itself, in whole numbers. */
static inline gboolean
mien_blend_mode_is_classic(MienColorMode color_mode, MienAlphaMode alpha_mode)
{
  return color_mode == MIEN_COLOR_MODE_ADDITIVE || color_mode == MIEN_COLOR_MODE_MULTIPLICATIVE ||
         (color_mode == MIEN_COLOR_MODE_NORMAL && alpha_mode == MIEN_ALPHA_MODE_OVER);
}

/* For the modes that are not classic. */
guint32 mien_blend_mode_apply(MienColorMode color_mode, MienAlphaMode alpha_mode, guint32 below,
                              guint32 above);
