/* A picture for meshes to show, with its mipmaps. It is shared between threads, and the texels of
 * a mipmap are always the same. One that has its file keeps only the mipmaps that are in use. */
#pragma once

#include "scene/mipmap.h"

typedef struct MienTexture MienTexture;

/* Level n has about 2^-n of the first one's texels. Level 1, which would cost the most memory, is
 * the first one again. */
#define MIEN_MIPMAP_COUNT 25

/* Returns packed rows of red, green, blue and straight alpha, for g_free(). */
typedef guint8 *(*MienTextureDecoder)(GBytes *file, const char *source, int *width, int *height,
                                      GError **error);

/* Copies such rows. A side may be from 1 to 16384, and one over 4096 is halved until it is not. */
MienTexture *mien_texture_new(const guint8 *straight_rgba, int width, int height, GError **error);
/* Decodes the file now, and again whenever a mipmap that was dropped is wanted. */
MienTexture *mien_texture_new_for_file(GBytes *file, const char *source, MienTextureDecoder decode,
                                       GError **error);
MienTexture *mien_texture_ref(MienTexture *texture);
void mien_texture_unref(MienTexture *texture);

/* The area that all of it would cover, in the units of its meshes' vertices, where they stretch it
 * most. It is infinite until it is set, which must be before the texture is shared. */
double mien_texture_get_area(const MienTexture *texture);
void mien_texture_set_area(MienTexture *texture, double area);

/* Of the first mipmap. */
double mien_texture_count_texels(const MienTexture *texture);

/* All have their sides. Without a file, all have texels too, and otherwise those that are held. */
const MienMipmap *mien_texture_mipmaps(const MienTexture *texture);

/* Keeps the texels of a level and all smaller ones, until it is released. Returns that level, or a
 * smaller one if there is not the memory. */
int mien_texture_hold(MienTexture *texture, int level);
void mien_texture_release(MienTexture *texture, int level);

/* Counts a picture that was drawn with a level, and drops larger mipmaps that no recent one has
 * used. */
void mien_texture_count_use(MienTexture *texture, int level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienTexture, mien_texture_unref)
