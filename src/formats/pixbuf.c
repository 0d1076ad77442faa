#include "formats/pixbuf.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

#include "base/error.h"
#include "base/module.h"
#include "raster/reducer.h"

#define LIBRARY_NAME "libgdk_pixbuf-2.0.so.0"
/* The JPEG loader loses its place if it skips a segment in a write that overfills its buffer. */
#define JPEG_WRITE_BYTES 4096

/* To link gdk-pixbuf would load it and libjpeg into every program. */
static struct {
  __typeof__(gdk_pixbuf_get_height) *get_height;
  __typeof__(gdk_pixbuf_get_n_channels) *get_n_channels;
  __typeof__(gdk_pixbuf_get_rowstride) *get_rowstride;
  __typeof__(gdk_pixbuf_get_width) *get_width;
  __typeof__(gdk_pixbuf_loader_close) *loader_close;
  __typeof__(gdk_pixbuf_loader_get_pixbuf) *loader_get_pixbuf;
  __typeof__(gdk_pixbuf_loader_new_with_type) *loader_new_with_type;
  __typeof__(gdk_pixbuf_loader_set_size) *loader_set_size;
  __typeof__(gdk_pixbuf_loader_write) *loader_write;
  __typeof__(gdk_pixbuf_read_pixels) *read_pixels;
} library;

#define SYMBOL(name) MIEN_SYMBOL(library, gdk_pixbuf_, name)

static gpointer
load_library(gpointer unused)
{
  static const MienSymbol symbols[] = {
    SYMBOL(get_height),           SYMBOL(get_n_channels),
    SYMBOL(get_rowstride),        SYMBOL(get_width),
    SYMBOL(loader_close),         SYMBOL(loader_get_pixbuf),
    SYMBOL(loader_new_with_type), SYMBOL(loader_set_size),
    SYMBOL(loader_write),         SYMBOL(read_pixels),
  };

  return mien_module_load(LIBRARY_NAME, symbols, G_N_ELEMENTS(symbols));
}

/* The type is named, so that gdk-pixbuf never guesses one, and no other loader sees a file. */
static GdkPixbufLoader *
new_loader(MienImageType type, const char *source, GError **error)
{
  static GOnce loading = G_ONCE_INIT;
  const char *problem = g_once(&loading, load_library, NULL);
  gboolean is_jpeg = type == MIEN_IMAGE_JPEG;
  GdkPixbufLoader *loader =
      problem ? NULL : library.loader_new_with_type(is_jpeg ? "jpeg" : "webp", NULL);

  if (!problem)
    problem = is_jpeg ? "gdk-pixbuf has no loader for them" : "webp-pixbuf-loader is not installed";
  if (!loader)
    mien_fail(error, MIEN_ERROR_UNSUPPORTED, "%s: cannot read %s pictures here: %s", source,
              mien_image_type_name(type), problem);
  return loader;
}

static void
note_rows(GdkPixbufLoader *loader, int x, int y, int width, int height, gpointer rows)
{
  *(int *)rows = y + height;
}

static gboolean
feed(GdkPixbufLoader *loader, const MienImageHeader *header, int height, GError **error)
{
  gsize length;
  const guint8 *data = g_bytes_get_data(header->still, &length);
  gsize step = header->type == MIEN_IMAGE_JPEG ? JPEG_WRITE_BYTES : length;
  int rows = height;
  gulong handler = g_signal_connect(loader, "area-updated", G_CALLBACK(note_rows), &rows);
  gboolean is_open = TRUE;

  /* A write that fails closes the loader. */
  for (gsize done = 0; is_open && done < length; done += step)
    is_open = library.loader_write(loader, data + done, MIN(step, length - done), error);
  g_signal_handler_disconnect(loader, handler);
  if (!is_open || !library.loader_close(loader, error))
    return FALSE;
  /* If a WebP's data runs out, the loader reports success, and leaves the other rows unset. */
  return header->type == MIEN_IMAGE_JPEG || rows >= height ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA, "its pixels are cut short");
}

static void
copy_pixels(const GdkPixbuf *pixbuf, int left, int top, const MienImage *image, guint8 *pixels)
{
  gsize channels = (gsize)library.get_n_channels(pixbuf);
  int width = MIN(library.get_width(pixbuf), image->width - left);
  int height = MIN(library.get_height(pixbuf), image->height - top);

  for (int y = 0; y < height; y++) {
    const guint8 *from = library.read_pixels(pixbuf) + (gssize)y * library.get_rowstride(pixbuf);
    guint8 *to = pixels + ((gssize)(top + y) * image->width + left) * MIEN_PIXEL_BYTES;

    for (int x = 0; x < width; x++, from += channels, to += MIEN_PIXEL_BYTES) {
      memcpy(to, from, 3);
      to[3] = channels == MIEN_PIXEL_BYTES ? from[3] : 255;
    }
  }
}

MienImage *
mien_pixbuf_decode(const MienImageHeader *header, int divisor, const char *source, GError **error)
{
  g_autoptr(GdkPixbufLoader) loader = new_loader(header->type, source, error);
  g_autoptr(GError) cause = NULL;
  MienImageRectangle frame = header->frame;
  int height = mien_side_divide(frame.height, divisor);
  guint8 *pixels;

  if (!loader)
    return NULL;
  library.loader_set_size(loader, mien_side_divide(frame.width, divisor), height);

  const GdkPixbuf *pixbuf =
      feed(loader, header, height, &cause) ? library.loader_get_pixbuf(loader) : NULL;
  if (!pixbuf) {
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: broken %s: %s", source,
              mien_image_type_name(header->type), cause ? cause->message : "it has no pixels");
    return NULL;
  }

  MienImage *image = mien_image_allocate(mien_side_divide(header->width, divisor),
                                         mien_side_divide(header->height, divisor), &pixels, error);
  if (image)
    copy_pixels(pixbuf, frame.x / divisor, frame.y / divisor, image, pixels);
  else
    g_prefix_error(error, "%s: ", source);
  return image;
}
