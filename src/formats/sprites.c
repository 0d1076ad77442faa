#include "formats/sprites.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "formats/png-file.h"

#define SCHEMA_VERSION 1
#define INDEX_START "^{\"schemaVersion\":1,\"artRevision\":\\d+,\"image\":"

typedef struct {
  MienEncoder encoder;
  MienSpriteGrid grid;
  MienOutput *output;
  MienImage *sheet;
  guint8 *pixels; /* the sheet's */
} Sprites;

gboolean
mien_sprite_grid_init(MienSpriteGrid *grid, MienTimeline timeline, guint columns, GError **error)
{
  columns = columns > 0 ? MIN(columns, timeline.count) : (guint)ceil(sqrt(timeline.count));
  *grid = (MienSpriteGrid){ timeline, columns, (timeline.count + columns - 1) / columns };

  double width = (double)grid->columns * timeline.side;
  double height = (double)grid->rows * timeline.side;
  return MAX(width, height) <= MIEN_MAX_OUTPUT_SIDE ||
         mien_fail(error, MIEN_ERROR_LIMIT,
                   "a sheet of %u frames is %.0f x %.0f, which is over the limit of %d px a side",
                   timeline.count, width, height, MIEN_MAX_OUTPUT_SIDE);
}

static gsize
left_of(const MienSpriteGrid *grid, guint index)
{
  return (gsize)(index % grid->columns) * (gsize)grid->timeline.side;
}

static gsize
top_of(const MienSpriteGrid *grid, guint index)
{
  return (gsize)(index / grid->columns) * (gsize)grid->timeline.side;
}

static gboolean
sprites_add(MienEncoder *encoder, MienImage *frame, guint index, GError **error)
{
  Sprites *sprites = (Sprites *)encoder;
  gsize stride = (gsize)sprites->sheet->width * MIEN_PIXEL_BYTES;
  guint8 *corner = sprites->pixels + top_of(&sprites->grid, index) * stride +
                   left_of(&sprites->grid, index) * MIEN_PIXEL_BYTES;

  for (int y = 0; y < frame->height; y++)
    memcpy(corner + (gsize)y * stride, mien_image_pixel(frame, 0, y),
           (gsize)frame->width * MIEN_PIXEL_BYTES);
  return TRUE;
}

static gboolean
sprites_finish(MienEncoder *encoder, GError **error)
{
  Sprites *sprites = (Sprites *)encoder;
  g_autoptr(GBytes) png = mien_png_encode(sprites->sheet, error);

  if (png)
    mien_output_write_bytes(sprites->output, png);
  return png != NULL;
}

static void
sprites_free(MienEncoder *encoder)
{
  mien_image_unref(((Sprites *)encoder)->sheet);
  g_free(encoder);
}

MienEncoder *
mien_sprite_encoder_new(const MienSpriteGrid *grid, MienOutput *output, GError **error)
{
  guint8 *pixels;
  MienImage *sheet = mien_image_allocate((int)grid->columns * grid->timeline.side,
                                         (int)grid->rows * grid->timeline.side, &pixels, error);

  if (!sheet)
    return NULL;

  Sprites *sprites = g_new(Sprites, 1);
  *sprites = (Sprites){
    { NULL, sprites_add, sprites_finish, sprites_free }, *grid, output, sheet, pixels,
  };
  return &sprites->encoder;
}

static cJSON *
describe_frame(const MienSpriteGrid *grid, guint index)
{
  cJSON *frame = cJSON_CreateObject();

  cJSON_AddNumberToObject(frame, "x", (double)left_of(grid, index));
  cJSON_AddNumberToObject(frame, "y", (double)top_of(grid, index));
  cJSON_AddNumberToObject(frame, "time",
                          round(index / grid->timeline.fps * G_USEC_PER_SEC) / G_USEC_PER_SEC);
  return frame;
}

static void
write_index(const MienSpriteGrid *grid, const char *sheet_path, MienOutput *output)
{
  g_autofree char *image = g_filename_display_basename(sheet_path);
  cJSON *index = cJSON_CreateObject();

  cJSON_AddNumberToObject(index, "schemaVersion", SCHEMA_VERSION);
  cJSON_AddNumberToObject(index, "artRevision", mien_get_art_revision());
  cJSON_AddStringToObject(index, "image", image);
  cJSON_AddNumberToObject(index, "frameWidth", grid->timeline.side);
  cJSON_AddNumberToObject(index, "frameHeight", grid->timeline.side);
  cJSON_AddNumberToObject(index, "columns", grid->columns);
  cJSON_AddNumberToObject(index, "rows", grid->rows);
  cJSON_AddNumberToObject(index, "fps", grid->timeline.fps);
  cJSON_AddNumberToObject(index, "duration", grid->timeline.count / grid->timeline.fps);
  cJSON_AddBoolToObject(index, "loop", grid->timeline.loops);

  cJSON *frames = cJSON_AddArrayToObject(index, "frames");
  for (guint i = 0; i < grid->timeline.count; i++)
    cJSON_AddItemToArray(frames, describe_frame(grid, i));

  char *text = cJSON_PrintUnformatted(index);
  mien_output_write(output, text, strlen(text));
  mien_output_write(output, "\n", 1);
  cJSON_free(text);
  cJSON_Delete(index);
}

gboolean
mien_sprite_index_save(const MienSpriteGrid *grid, const char *sheet_path,
                       MienTransaction *transaction, GError **error)
{
  const char *dot = strrchr(sheet_path, '.');
  gboolean has_extension = dot && g_ascii_strcasecmp(dot, ".png") == 0;
  g_autofree char *stem =
      has_extension ? g_strndup(sheet_path, (gsize)(dot - sheet_path)) : g_strdup(sheet_path);
  g_autofree char *path = g_strconcat(stem, ".json", NULL);
  g_autofree char *old = NULL;

  if (!mien_file_read_own(path, INDEX_START, &old, error))
    return FALSE;

  MienOutput *output = mien_transaction_open(transaction, path, error);
  if (output)
    write_index(grid, sheet_path, output);
  return output && mien_output_close(output, error);
}
