#include "formats/format.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/name.h"

extern const MienFileFormat mien_png_format, mien_svg_format, mien_pdf_format, mien_apng_format,
    mien_gif_format, mien_sprites_format, mien_webp_format, mien_animated_webp_format,
    mien_animated_svg_format, mien_lottie_format, mien_dotlottie_format;

/* Add to the end, since the public enums number each kind in this order. The first of a kind is the
 * default for a folder of files. */
static const MienFileFormat *const FORMATS[] = {
  &mien_png_format,    &mien_svg_format,           &mien_pdf_format,
  &mien_apng_format,   &mien_gif_format,           &mien_sprites_format,
  &mien_webp_format,   &mien_animated_webp_format, &mien_animated_svg_format,
  &mien_lottie_format, &mien_dotlottie_format,
};

GPtrArray *
mien_file_formats_list(MienFormatKinds kinds)
{
  GPtrArray *formats = g_ptr_array_new();

  for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    if (kinds & (FORMATS[i]->write_frames ? MIEN_MOVING_FORMATS : MIEN_STILL_FORMATS))
      g_ptr_array_add(formats, (gpointer)FORMATS[i]);
  }
  return formats;
}

const MienFileFormat *
mien_file_formats_find(const GPtrArray *formats, const char *name, GError **error)
{
  g_autofree const char **names = g_new0(const char *, formats->len + 1);

  for (guint i = 0; i < formats->len; i++)
    names[i] = ((const MienFileFormat *)formats->pdata[i])->name;

  int index = mien_name_find(names, name, "format", error);
  return index >= 0 ? formats->pdata[index] : NULL;
}

const MienFileFormat *
mien_file_formats_for_path(const GPtrArray *formats, const char *path, GError **error)
{
  for (guint i = 0; i < formats->len; i++) {
    const MienFileFormat *format = formats->pdata[i];

    if (mien_path_has_ending(path, format->endings[0]))
      return format;
  }

  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *endings = mien_file_formats_join(formats, TRUE);
  mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s: cannot tell the format; end the name with %s",
            name, endings);
  return NULL;
}

gboolean
mien_file_format_check_auto_theme(const MienFileFormat *format, GError **error)
{
  return format->has_auto_theme ||
         mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "the format %s cannot follow a page's color scheme, as the theme auto asks; "
                   "write svg, or choose light or dark",
                   format->name);
}

char *
mien_file_formats_join(const GPtrArray *formats, gboolean as_endings)
{
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < formats->len; i++) {
    const MienFileFormat *format = formats->pdata[i];

    if (i > 0)
      g_string_append(text, i + 1 < formats->len ? ", " : " or ");
    g_string_append(text, as_endings ? format->endings[0] : format->name);
    if (format->remark)
      g_string_append_printf(text, " (%s)", format->remark);
  }
  return g_string_free(text, FALSE);
}

MienImage *
mien_frames_render(MienFrames *frames, guint index, GError **error)
{
  g_autoptr(MienPicture) picture = frames->draw(frames, index, error);

  return picture ? mien_picture_render(picture, error) : NULL;
}
