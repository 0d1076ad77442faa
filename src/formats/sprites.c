/* A sprite sheet: every frame in one PNG file, row by row, and a JSON index of them. */
#include <cJSON.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "formats/format.h"

#define SCHEMA_VERSION 1
#define INDEX_START "^{\"schemaVersion\":1,\"artRevision\":\\d+,\"image\":"

typedef struct {
  guint columns, rows, side;
} Grid;

/* Unless columns are given, the grid is as square as can be. */
static gboolean
make_grid(const MienFrames *frames, Grid *grid, GError **error)
{
  guint count = frames->count;
  guint columns = frames->columns > 0 ? MIN(frames->columns, count) : (guint)ceil(sqrt(count));

  *grid = (Grid){ columns, (count + columns - 1) / columns, (guint)frames->side };

  double width = (double)grid->columns * grid->side;
  double height = (double)grid->rows * grid->side;
  return MAX(width, height) <= MIEN_MAX_OUTPUT_SIDE ||
         mien_fail(error, MIEN_ERROR_LIMIT,
                   "a sheet of %u frames is %.0f x %.0f, which is over the limit of %d px a side",
                   count, width, height, MIEN_MAX_OUTPUT_SIDE);
}

static guint
left_of(Grid grid, guint index)
{
  return index % grid.columns * grid.side;
}

static guint
top_of(Grid grid, guint index)
{
  return index / grid.columns * grid.side;
}

static gboolean
write_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  Grid grid;
  guint8 *pixels;

  if (!make_grid(frames, &grid, error))
    return FALSE;

  gsize width = (gsize)grid.columns * grid.side;
  g_autoptr(MienImage) sheet =
      mien_image_allocate((int)width, (int)(grid.rows * grid.side), &pixels, error);
  for (guint i = 0; sheet && i < frames->count; i++) {
    g_autoptr(MienImage) frame = mien_frames_render(frames, i, error);

    if (!frame)
      return FALSE;
    for (guint y = 0; y < grid.side; y++)
      memcpy(pixels + ((top_of(grid, i) + y) * width + left_of(grid, i)) * MIEN_PIXEL_BYTES,
             mien_image_pixel(frame, 0, (int)y), (gsize)grid.side * MIEN_PIXEL_BYTES);
  }

  g_autoptr(GBytes) png = sheet ? mien_image_encode(sheet, error) : NULL;
  if (png)
    mien_output_write_bytes(output, png);
  return png != NULL;
}

static void
write_index(const MienFrames *frames, Grid grid, const char *sheet_path, MienOutput *output)
{
  g_autofree char *image = g_filename_display_basename(sheet_path);
  cJSON *index = cJSON_CreateObject();

  cJSON_AddNumberToObject(index, "schemaVersion", SCHEMA_VERSION);
  cJSON_AddNumberToObject(index, "artRevision", mien_get_art_revision());
  cJSON_AddStringToObject(index, "image", image);
  cJSON_AddNumberToObject(index, "frameWidth", frames->side);
  cJSON_AddNumberToObject(index, "frameHeight", frames->side);
  cJSON_AddNumberToObject(index, "columns", grid.columns);
  cJSON_AddNumberToObject(index, "rows", grid.rows);
  cJSON_AddNumberToObject(index, "fps", frames->fps);
  cJSON_AddNumberToObject(index, "duration", frames->count / frames->fps);
  cJSON_AddBoolToObject(index, "loop", frames->loops);

  cJSON *list = cJSON_AddArrayToObject(index, "frames");
  for (guint i = 0; i < frames->count; i++) {
    cJSON *frame = cJSON_CreateObject();

    cJSON_AddNumberToObject(frame, "x", left_of(grid, i));
    cJSON_AddNumberToObject(frame, "y", top_of(grid, i));
    cJSON_AddNumberToObject(frame, "time",
                            round(i / frames->fps * G_USEC_PER_SEC) / G_USEC_PER_SEC);
    cJSON_AddItemToArray(list, frame);
  }

  char *text = cJSON_PrintUnformatted(index);
  mien_output_write(output, text, strlen(text));
  mien_output_write(output, "\n", 1);
  cJSON_free(text);
  cJSON_Delete(index);
}

/* `walk.json` goes beside `walk.png`. */
static gboolean
save_index(const MienFrames *frames, const char *sheet_path, MienTransaction *transaction,
           GError **error)
{
  gsize ending = mien_path_has_ending(sheet_path, ".png") ? strlen(".png") : 0;
  g_autofree char *stem = g_strndup(sheet_path, strlen(sheet_path) - ending);
  g_autofree char *path = g_strconcat(stem, ".json", NULL);
  g_autofree char *old = NULL;
  Grid grid;

  if (!make_grid(frames, &grid, error) || !mien_file_read_own(path, INDEX_START, &old, error))
    return FALSE;

  MienOutput *output = mien_transaction_open(transaction, path, error);
  if (output)
    write_index(frames, grid, sheet_path, output);
  return output && mien_output_close(output, error);
}

const MienFileFormat mien_sprites_format = {
  .name = "png",
  .endings = { ".png" },
  .remark = "a sprite sheet",
  .write_frames = write_frames,
  .has_columns = TRUE,
  .save_index = save_index,
};
