#include "formats/image-header.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/limit.h"
#include "formats/png-file.h"

#define EXPECTED "a PNG, JPEG or WebP picture"
#define CUT_SHORT "it is cut short"

#define EXIF_ORIENTATION 0x0112
#define JPEG_START_OF_SCAN 0xda
#define JPEG_END 0xd9
#define JPEG_EXIF 0xe1
/* A block of 8 x 8 pixels takes a bit at least. */
#define JPEG_MOST_PIXELS_A_BYTE 512
#define WEBP_FRAME_HEADER_BYTES 16
#define WEBP_HAS_ALPHA 0x10

typedef struct {
  const guint8 *data;
  gsize length;
} Span;

/* As much of that part as there is. */
static Span
part_of(Span span, gsize offset, gsize length)
{
  offset = MIN(offset, span.length);
  return (Span){ span.data + offset, MIN(length, span.length - offset) };
}

static Span
rest_of(Span span, gsize offset)
{
  return part_of(span, offset, G_MAXSIZE);
}

static gboolean
has_text(Span span, gsize offset, const char *text)
{
  Span part = part_of(span, offset, strlen(text));

  return part.length == strlen(text) && memcmp(part.data, text, part.length) == 0;
}

/* 0 if it lies past the end. */
static guint32
number_at(Span span, gsize offset, gsize size, int byte_order)
{
  Span part = part_of(span, offset, size);
  guint32 number = 0;

  for (gsize i = 0; i < size && part.length == size; i++)
    number = number << 8 | part.data[byte_order == G_BIG_ENDIAN ? i : size - 1 - i];
  return number;
}

static void
read_exif(MienImageHeader *header, Span exif)
{
  Span tiff = has_text(exif, 0, "Exif") ? rest_of(exif, 6) : exif;
  int order = has_text(tiff, 0, "MM") ? G_BIG_ENDIAN : G_LITTLE_ENDIAN;
  Span directory = rest_of(tiff, number_at(tiff, 4, 4, order));
  Span entries = part_of(directory, 2, (gsize)12 * number_at(directory, 0, 2, order));

  for (; entries.length > 0; entries = rest_of(entries, 12)) {
    guint32 value = number_at(entries, 8, 2, order);

    if (number_at(entries, 0, 2, order) == EXIF_ORIENTATION && value >= 1 && value <= 8)
      header->orientation = (int)value;
  }
}

static void
find_png_exif(MienImageHeader *header, Span file)
{
  for (Span chunk = rest_of(file, 8); chunk.length > 0;) {
    Span body = part_of(chunk, 8, number_at(chunk, 0, 4, G_BIG_ENDIAN));

    if (has_text(chunk, 4, "eXIf"))
      read_exif(header, body);
    chunk = rest_of(chunk, body.length + 12);
  }
}

/* Passes coded data and padding, up to the code of a marker that has a length or ends the file. */
static Span
find_jpeg_marker(Span rest)
{
  const guint8 *flag;

  while ((flag = memchr(rest.data, 0xff, rest.length))) {
    rest = rest_of(rest, (gsize)(flag - rest.data) + 1);

    guint32 code = number_at(rest, 0, 1, G_BIG_ENDIAN);
    if (code > 1 && code < 0xff && (code < 0xd0 || code > 0xd8))
      return rest;
  }
  return rest_of(rest, rest.length);
}

static gboolean
is_jpeg_frame(guint8 code)
{
  return code >> 4 == 0xc && code != 0xc4 && code != 0xc8 && code != 0xcc;
}

/* These return what is wrong with the file, or NULL. */

static const char *
read_jpeg(MienImageHeader *header, Span file, guint *scans)
{
  Span rest = find_jpeg_marker(file);

  while (rest.length > 0 && rest.data[0] != JPEG_END) {
    Span body = part_of(rest, 3, MAX(number_at(rest, 1, 2, G_BIG_ENDIAN), 2) - 2);

    if (is_jpeg_frame(rest.data[0])) {
      if (header->width > 0)
        return "it has two headers";
      header->height = (int)number_at(body, 1, 2, G_BIG_ENDIAN);
      header->width = (int)number_at(body, 3, 2, G_BIG_ENDIAN);
    }
    if (rest.data[0] == JPEG_EXIF && has_text(body, 0, "Exif"))
      read_exif(header, body);
    *scans += rest.data[0] == JPEG_START_OF_SCAN;
    rest = find_jpeg_marker(rest_of(rest, 3 + body.length));
  }
  if (rest.length == 0)
    return CUT_SHORT;
  return *scans > 0 ? NULL : "it has no pixels";
}

static void
append_webp_number(GByteArray *file, gsize number, guint size)
{
  g_byte_array_append(file, (const guint8 *)&(guint32){ GUINT32_TO_LE((guint32)number) }, size);
}

/* The loader would decode and keep every frame, so it is given the first as a file of its own. */
static void
read_webp_frame(MienImageHeader *header, Span frame)
{
  Span chunks = rest_of(frame, WEBP_FRAME_HEADER_BYTES);
  GByteArray *file = g_byte_array_new();

  header->frame = (MienImageRectangle){ 2 * (int)number_at(frame, 0, 3, G_LITTLE_ENDIAN),
                                        2 * (int)number_at(frame, 3, 3, G_LITTLE_ENDIAN),
                                        1 + (int)number_at(frame, 6, 3, G_LITTLE_ENDIAN),
                                        1 + (int)number_at(frame, 9, 3, G_LITTLE_ENDIAN) };
  g_byte_array_append(file, (const guint8 *)"RIFF", 4);
  append_webp_number(file, 22 + chunks.length, 4);
  g_byte_array_append(file, (const guint8 *)"WEBPVP8X", 8);
  append_webp_number(file, 10, 4);
  append_webp_number(file, WEBP_HAS_ALPHA, 4);
  append_webp_number(file, (gsize)header->frame.width - 1, 3);
  append_webp_number(file, (gsize)header->frame.height - 1, 3);
  g_byte_array_append(file, chunks.data, (guint)chunks.length);
  header->still = g_byte_array_free_to_bytes(file);
}

static void
read_webp_size(MienImageHeader *header, Span chunk)
{
  if (has_text(chunk, 0, "VP8X")) {
    header->width = 1 + (int)number_at(chunk, 12, 3, G_LITTLE_ENDIAN);
    header->height = 1 + (int)number_at(chunk, 15, 3, G_LITTLE_ENDIAN);
  } else if (has_text(chunk, 0, "VP8L")) {
    header->width = 1 + (int)(number_at(chunk, 9, 4, G_LITTLE_ENDIAN) & 0x3fff);
    header->height = 1 + (int)(number_at(chunk, 9, 4, G_LITTLE_ENDIAN) >> 14 & 0x3fff);
  } else if (has_text(chunk, 0, "VP8 ")) {
    header->width = (int)(number_at(chunk, 14, 2, G_LITTLE_ENDIAN) & 0x3fff);
    header->height = (int)(number_at(chunk, 16, 2, G_LITTLE_ENDIAN) & 0x3fff);
  }
}

static const char *
read_webp(MienImageHeader *header, Span file)
{
  gsize length = number_at(file, 4, 4, G_LITTLE_ENDIAN);
  Span chunk = rest_of(part_of(file, 8, length), 4);
  gboolean is_animated = has_text(chunk, 0, "VP8X") && number_at(chunk, 8, 1, G_LITTLE_ENDIAN) & 2;
  gboolean has_pixels = FALSE;

  if (length > file.length - 8)
    return CUT_SHORT;
  read_webp_size(header, chunk);
  while (chunk.length > 0) {
    length = number_at(chunk, 4, 4, G_LITTLE_ENDIAN);

    Span body = part_of(chunk, 8, length);
    if (body.length < length)
      return CUT_SHORT;
    if (has_text(chunk, 0, "EXIF"))
      read_exif(header, body);
    if (is_animated && has_text(chunk, 0, "ANMF") && !header->still)
      read_webp_frame(header, body);
    has_pixels |= !is_animated && (has_text(chunk, 0, "VP8 ") || has_text(chunk, 0, "VP8L"));
    chunk = rest_of(chunk, 8 + length + length % 2);
  }
  if (header->frame.x + header->frame.width > header->width ||
      header->frame.y + header->frame.height > header->height)
    return "its first frame lies outside it";
  return has_pixels || header->still ? NULL : "it has no pixels";
}

static gboolean
check_size(const MienImageHeader *header, const char *source, GError **error)
{
  return MAX(header->width, header->height) <= MIEN_MAX_INPUT_SIDE ||
         mien_fail(error, MIEN_ERROR_LIMIT, "%s: %d x %d is over the limit of %d px a side", source,
                   header->width, header->height, MIEN_MAX_INPUT_SIDE);
}

static gboolean
read_container(MienImageHeader *header, Span file, const char *source, GError **error)
{
  gboolean is_jpeg = header->type == MIEN_IMAGE_JPEG;
  guint scans = 0;
  const char *flaw = is_jpeg ? read_jpeg(header, file, &scans) : read_webp(header, file);
  gsize pixels = (gsize)header->width * (gsize)header->height;

  if (!check_size(header, source, error))
    return FALSE;
  if (scans > MIEN_MAX_JPEG_SCANS)
    return mien_fail(error, MIEN_ERROR_LIMIT, "%s: %u scans are over the limit of %d", source,
                     scans, MIEN_MAX_JPEG_SCANS);
  if (!flaw && pixels == 0)
    flaw = "it has no size";
  if (!flaw && is_jpeg && pixels / JPEG_MOST_PIXELS_A_BYTE > file.length)
    flaw = "too short for the size that it claims";
  return !flaw || mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: broken %s: %s", source,
                            mien_image_type_name(header->type), flaw);
}

gboolean
mien_image_header_read(MienImageHeader *header, GBytes *file, const char *source, GError **error)
{
  Span span = { g_bytes_get_data(file, NULL), g_bytes_get_size(file) };

  *header = (MienImageHeader){ .type = mien_image_type_of(file), .orientation = 1 };
  if (span.length == 0)
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: it is empty, not " EXPECTED, source);
  if (header->type == MIEN_IMAGE_UNKNOWN) {
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: not " EXPECTED, source);
    if (!has_text(span, 0, "\x89PNG"))
      mien_file_type_explain(file, source, EXPECTED, error);
    return FALSE;
  }

  if (header->type == MIEN_IMAGE_PNG)
    find_png_exif(header, span);
  if (header->type == MIEN_IMAGE_PNG
          ? !mien_png_read_size(file, source, &header->width, &header->height, error)
          : !read_container(header, span, source, error))
    return FALSE;
  if (!header->still) {
    header->still = g_bytes_ref(file);
    header->frame = (MienImageRectangle){ 0, 0, header->width, header->height };
  }
  return TRUE;
}

void
mien_image_header_clear(MienImageHeader *header)
{
  g_clear_pointer(&header->still, g_bytes_unref);
}

MienImageType
mien_image_type_of(GBytes *file)
{
  Span span = { g_bytes_get_data(file, NULL), g_bytes_get_size(file) };

  if (span.length == 0)
    return MIEN_IMAGE_UNKNOWN;
  if (has_text(span, 0, "\x89PNG\r\n\x1a\n"))
    return MIEN_IMAGE_PNG;
  if (has_text(span, 0, "\xff\xd8\xff"))
    return MIEN_IMAGE_JPEG;
  return has_text(span, 0, "RIFF") && has_text(span, 8, "WEBP") ? MIEN_IMAGE_WEBP
                                                                : MIEN_IMAGE_UNKNOWN;
}

const char *
mien_image_type_name(MienImageType type)
{
  static const char *const names[] = { "PNG", "JPEG", "WebP" };

  return names[type];
}
