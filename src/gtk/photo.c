/* Pictures that an app holds in memory, as bodies. */
#include "private.h"

MienImage *
mien_gtk_texture_to_image(GdkTexture *texture, GError **error)
{
  int width = gdk_texture_get_width(texture);
  int height = gdk_texture_get_height(texture);
  gsize count = (gsize)width * (gsize)height;
  guint32 *words = g_new(guint32, count);

  /* Before GTK 4.10, this is the one format that a texture gives: premultiplied ARGB words. */
  gdk_texture_download(texture, (guchar *)words, (gsize)width * sizeof *words);
  for (gsize i = 0; i < count; i++) {
    guint32 alpha = words[i] >> 24;
    guint32 rgba = alpha;

    for (int shift = 0; shift < 24 && alpha > 0; shift += 8)
      rgba |= MIN(((words[i] >> shift & 0xff) * 255 + alpha / 2) / alpha, 255) << (shift + 8);
    words[i] = GUINT32_TO_BE(rgba);
  }

  g_autoptr(GBytes) pixels = g_bytes_new_take(words, count * sizeof *words);
  return mien_image_new(width, height, pixels, error);
}

/**
 * mien_gtk_package_new_for_texture:
 * @texture: a picture, which is copied
 * @error: return location for an error
 *
 * Makes a package for [property@Actor:package] whose body is a texture, as
 * [ctor@Mien.Package.new_for_image] does. Any number of actors may share it. Main thread only.
 *
 * Returns: (transfer full): the package, or `NULL` if a side is over 16384 px
 *
 * Since: 1.1
 */
MienPackage *
mien_gtk_package_new_for_texture(GdkTexture *texture, GError **error)
{
  g_return_val_if_fail(GDK_IS_TEXTURE(texture), NULL);

  g_autoptr(MienImage) image = mien_gtk_texture_to_image(texture, error);

  return image ? mien_package_new_for_image(image, error) : NULL;
}
