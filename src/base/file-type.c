#include "base/file-type.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"

#define BYTES_SEARCHED 4096

typedef struct {
  const char *start, *later, *description;
} Type;

/* GIO's guess needs shared-mime-info, which a server may lack, and knows no moc or spec. */
static const Type BINARY_TYPES[] = {
  { "\x89PNG", "", "a PNG picture" },
  { "\xff\xd8\xff", "", "a JPEG picture" },
  { "GIF8", "", "a GIF picture" },
  { "RIFF", "WEBP", "a WebP picture" },
  { "II*\b", "", "a TIFF picture" },
  { "MM*\b", "", "a TIFF picture" },
  { "8BPS\1", "", "a Photoshop document" },
  { "RIFF", "WAVE", "a WAV sound" },
  { "%PDF-", "", "a PDF document" },
  { "PK\3\4", "xl/", "an Excel workbook" },
  { "PK\3\4", "opendocument.spreadsheet", "an OpenDocument spreadsheet" },
  { "PK\3\4", "", "a zip archive" },
  { "Rar!\x1a\7", "", "a RAR archive" },
  { "7z\xbc\xaf", "", "a 7z archive" },
  { "\x1f\x8b", "", "a gzip archive" },
  { "glTF", "", "a GLB model" },
  { "Kaydara FBX", "", "an FBX file" },
  { "MOC3", "", "a Live2D moc3" },
  { NULL, NULL, NULL },
};

static const Type TEXT_TYPES[] = {
  { "# Live2D Animator", "", "a Live2D motion" },
  { "<", "<html", "an HTML page" },
  { "<", "<svg", "an SVG drawing" },
  { "<?xml", "", "an XML document" },
  { "SPEC =", "", "a low-poly spec" },
  { "#", "\nSPEC =", "a low-poly spec" },
  { "\"\"\"", "\nSPEC =", "a low-poly spec" },
  { NULL, NULL, NULL },
};

static const char *
describe_brand(const char *head)
{
  if (strstr(head, "avif") || strstr(head, "avis"))
    return "an AVIF picture";
  return strstr(head, "heic") || strstr(head, "mif1") ? "a HEIC picture" : "an MP4 video";
}

static const char *
describe(GBytes *bytes, const Type *types)
{
  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);
  char head[BYTES_SEARCHED + 1] = { 0 };

  /* Without its zero bytes it can be searched as a string. */
  for (gsize i = 0, length = 0; i < MIN(size, BYTES_SEARCHED); i++) {
    if (data[i])
      head[length++] = data[i];
  }

  /* These start with the length of their first box. */
  if (size >= 12 && memcmp(data + 4, "ftyp", 4) == 0)
    return describe_brand(head);

  const char *start = head + strspn(head, "\xef\xbb\xbf \t\r\n");
  for (const Type *type = types; type->start; type++) {
    if (g_str_has_prefix(start, type->start) && strstr(start, type->later))
      return type->description;
  }
  return NULL;
}

const char *
mien_file_type_describe(GBytes *bytes)
{
  const char *binary = describe(bytes, BINARY_TYPES);

  return binary ? binary : describe(bytes, TEXT_TYPES);
}

gboolean
mien_file_type_is_binary(GBytes *bytes)
{
  return describe(bytes, BINARY_TYPES) != NULL;
}

const char *
mien_file_type_describe_path(const char *path)
{
  char head[BYTES_SEARCHED];
  FILE *stream = g_fopen(path, "rbe");

  if (!stream)
    return NULL;

  g_autoptr(GBytes) bytes = g_bytes_new_static(head, fread(head, 1, sizeof head, stream));
  (void)fclose(stream);
  return mien_file_type_describe(bytes);
}

gboolean
mien_path_is_archive(const char *path)
{
  return g_regex_match_simple("\\.(zip|7z|rar|tar|tgz|tar\\.[a-z]+|z[0-9]{2})(\\.[0-9]{3})?$", path,
                              G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

gboolean
mien_file_type_fail(const char *source, const char *what, const char *expected, GError **error)
{
  g_autofree char *name = g_filename_display_name(source);

  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: this is %s, not %s", name, what, expected);
}

void
mien_file_type_explain(GBytes *bytes, const char *source, const char *expected, GError **error)
{
  const char *what = mien_file_type_describe(bytes);

  if (!what || g_strcmp0(what, expected) == 0)
    return;
  g_clear_error(error);
  mien_file_type_fail(source, what, expected, error);
}
