#include "scene/texture.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"

#define LARGEST_SIDE 4096
/* How many pictures a mipmap outlasts, at first, after the last that used it. */
#define FIRST_PATIENCE 1024

typedef struct {
  guint holders;
  guint64 expiry; /* a count of uses */
} Level;

struct MienTexture {
  MienMipmap mipmaps[MIEN_MIPMAP_COUNT];
  double area;
  GBytes *file; /* or NULL, and then nothing below changes */
  MienTextureDecoder decode;

  GMutex decoding; /* so that those who need no more than there is never wait for a decoder */
  GMutex lock;     /* for the rest */
  int largest;     /* this level and all smaller ones have texels */
  Level levels[MIEN_MIPMAP_COUNT];
  guint64 uses, patience;
};

static int
side_at(int side, int level)
{
  while (side > LARGEST_SIDE)
    side = (side + 1) / 2;
  /* Three quarters stand in for the root of a half, and keep the sides even. */
  return (int)ceil(ldexp(level % 2 && level > 1 ? side * 0.75 : side, -(level / 2)));
}

/* Frees the texels of the levels from `first` up to `end`. */
static void
clear_mipmaps(MienMipmap *mipmaps, int first, int end)
{
  for (int level = first; level < end; level++) {
    if (level == 1)
      mipmaps[level].texels = NULL;
    mien_mipmap_clear(&mipmaps[level]);
  }
}

/* Makes the levels before `end`, or none, and takes the pixels. */
static gboolean
make_mipmaps(MienMipmap *mipmaps, int end, guint8 *straight_rgba, int width, int height)
{
  for (int level = 0; level < end; level++) {
    int side = side_at(width, level);

    mipmaps[level] = (MienMipmap){ NULL, side, side_at(height, level), side + 2 };
  }

  gboolean is_made = mien_mipmap_take_pixels(mipmaps, straight_rgba, width, height);
  mipmaps[1] = mipmaps[0];
  for (int level = 2; is_made && level < end; level++)
    is_made = mien_mipmap_shrink(&mipmaps[level], &mipmaps[level == 3 ? 2 : level - 2]);
  if (!is_made)
    clear_mipmaps(mipmaps, 0, end);
  return is_made;
}

/* Takes the pixels, which are NULL if there was not the memory. */
static MienTexture *
texture_new_take(guint8 *straight_rgba, int width, int height, GError **error)
{
  g_autoptr(MienTexture) texture = g_atomic_rc_box_new0(MienTexture);

  g_mutex_init(&texture->decoding);
  g_mutex_init(&texture->lock);
  texture->area = HUGE_VAL;
  texture->patience = FIRST_PATIENCE;
  if (straight_rgba &&
      make_mipmaps(texture->mipmaps, MIEN_MIPMAP_COUNT, straight_rgba, width, height))
    return g_steal_pointer(&texture);
  mien_fail(error, MIEN_ERROR_LIMIT, "not enough memory for a texture of %d x %d", width, height);
  return NULL;
}

MienTexture *
mien_texture_new(const guint8 *straight_rgba, int width, int height, GError **error)
{
  if (!mien_check_range("a texture's width", width, 1, MIEN_MAX_INPUT_SIDE, error) ||
      !mien_check_range("a texture's height", height, 1, MIEN_MAX_INPUT_SIDE, error))
    return NULL;

  gsize size = (gsize)width * (gsize)height * sizeof(guint32);
  guint8 *copy = g_try_malloc(size);
  return texture_new_take(copy ? memcpy(copy, straight_rgba, size) : NULL, width, height, error);
}

MienTexture *
mien_texture_new_for_file(GBytes *file, const char *source, MienTextureDecoder decode,
                          GError **error)
{
  int width;
  int height;
  guint8 *pixels = decode(file, source, &width, &height, error);
  MienTexture *texture = pixels ? texture_new_take(pixels, width, height, error) : NULL;

  if (texture) {
    texture->file = g_bytes_ref(file);
    texture->decode = decode;
  }
  return texture;
}

MienTexture *
mien_texture_ref(MienTexture *texture)
{
  return g_atomic_rc_box_acquire(texture);
}

static void
texture_clear(gpointer data)
{
  MienTexture *texture = data;

  clear_mipmaps(texture->mipmaps, 0, MIEN_MIPMAP_COUNT);
  g_clear_pointer(&texture->file, g_bytes_unref);
  g_mutex_clear(&texture->decoding);
  g_mutex_clear(&texture->lock);
}

void
mien_texture_unref(MienTexture *texture)
{
  g_atomic_rc_box_release_full(texture, texture_clear);
}

double
mien_texture_get_area(const MienTexture *texture)
{
  return texture->area;
}

void
mien_texture_set_area(MienTexture *texture, double area)
{
  texture->area = area;
}

double
mien_texture_count_texels(const MienTexture *texture)
{
  return (double)texture->mipmaps->width * texture->mipmaps->height;
}

const MienMipmap *
mien_texture_mipmaps(const MienTexture *texture)
{
  return texture->mipmaps;
}

/* Holds a level, or the largest that there is. */
static int
hold_made(MienTexture *texture, int level)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&texture->lock);

  level = MAX(level, texture->largest);
  texture->levels[level].holders++;
  return level;
}

/* Makes the levels from `first` up to the largest that there is, which the caller holds. Holds
 * `first`, unless it fails. */
static gboolean
restore(MienTexture *texture, int first, int largest)
{
  MienMipmap made[MIEN_MIPMAP_COUNT];
  int width;
  int height;
  guint8 *pixels = texture->decode(texture->file, "texture", &width, &height, NULL);

  if (!pixels || !make_mipmaps(made, largest, pixels, width, height))
    return FALSE;
  clear_mipmaps(made, 0, first);

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&texture->lock);
  for (int level = first; level < largest; level++)
    texture->mipmaps[level].texels = made[level].texels;
  texture->largest = first;
  /* A size that comes back now and then soon stays for good. */
  texture->patience = MIN(2 * texture->patience, G_MAXUINT32);
  texture->levels[first] = (Level){ 1, texture->uses + texture->patience };
  return TRUE;
}

int
mien_texture_hold(MienTexture *texture, int level)
{
  level = level == 1 ? 0 : level;
  if (!texture->file)
    return level;

  int held = hold_made(texture, level);
  if (held == level)
    return level;

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&texture->decoding);
  /* Another thread may have made more in the meantime. */
  int largest = hold_made(texture, level);
  mien_texture_release(texture, held);
  if (largest == level || !restore(texture, level, largest))
    return largest;
  mien_texture_release(texture, largest);
  return level;
}

void
mien_texture_release(MienTexture *texture, int level)
{
  if (!texture->file)
    return;

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&texture->lock);
  texture->levels[level].holders--;
}

void
mien_texture_count_use(MienTexture *texture, int level)
{
  if (!texture->file)
    return;

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&texture->lock);
  int kept = texture->largest;

  texture->levels[level].expiry = ++texture->uses + texture->patience;
  while (kept < level && texture->levels[kept].holders == 0 &&
         texture->levels[kept].expiry < texture->uses)
    kept++;
  clear_mipmaps(texture->mipmaps, texture->largest, kept);
  texture->largest = kept;
}
