/* A picture for meshes to show, with its mipmaps. Immutable, and shared between threads. */
#pragma once

#include <glib.h>

typedef struct MienTexture MienTexture;

/* Native words of premultiplied 0xAARRGGBB. A border of one texel repeats the edge, so columns run
 * from -1 to `width`, and rows likewise. */
typedef struct {
  guint32 *texels; /* at (0, 0) */
  int width, height;
  int stride; /* in words */
} MienMipmap;

#define MIEN_MIPMAP_COUNT 25

/* Copies packed rows of red, green, blue and straight alpha. A side may be from 1 to 16384, and one
 * over 4096 is halved until it is not. */
MienTexture *mien_texture_new(const guint8 *straight_rgba, int width, int height, GError **error);
MienTexture *mien_texture_ref(MienTexture *texture);
void mien_texture_unref(MienTexture *texture);

/* Number n has about 2^-n of the first one's texels. Number 1, which would cost the most memory, is
 * the first one again. */
const MienMipmap *mien_texture_mipmaps(const MienTexture *texture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienTexture, mien_texture_unref)
