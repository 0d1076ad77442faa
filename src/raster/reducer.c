#include "raster/reducer.h"

#include <string.h>

gboolean
mien_reducer_init(MienReducer *self, int width, int height, int divisor, GError **error)
{
  int columns = mien_side_divide(width, divisor);

  *self = (MienReducer){ .width = width, .height = height, .divisor = divisor };
  self->sums = g_new0(guint64, (gsize)columns * MIEN_PIXEL_BYTES);
  self->image =
      mien_image_allocate(columns, mien_side_divide(height, divisor), &self->next_row, error);
  return self->image != NULL;
}

static void
write_means(MienReducer *self, int rows)
{
  guint64 *sum = self->sums;

  for (int x = 0; x < self->width; x += self->divisor, sum += MIEN_PIXEL_BYTES) {
    guint64 count = (guint64)rows * (guint64)MIN(self->divisor, self->width - x);

    for (int channel = 0; channel < 3; channel++)
      *self->next_row++ = (guint8)((sum[channel] + sum[3] / 2) / MAX(sum[3], 1));
    *self->next_row++ = (guint8)((sum[3] + count / 2) / count);
    memset(sum, 0, MIEN_PIXEL_BYTES * sizeof *sum);
  }
}

void
mien_reducer_add_row(MienReducer *self, const guint8 *rgba)
{
  guint64 *sum = self->sums;

  if (self->divisor == 1) {
    memcpy(self->next_row, rgba, (gsize)self->width * MIEN_PIXEL_BYTES);
    self->next_row += (gsize)self->width * MIEN_PIXEL_BYTES;
    return;
  }
  for (int x = 0; x < self->width; x += self->divisor, sum += MIEN_PIXEL_BYTES) {
    for (int i = MIN(self->divisor, self->width - x); i > 0; i--, rgba += MIEN_PIXEL_BYTES) {
      for (int channel = 0; channel < 3; channel++)
        sum[channel] += (guint64)rgba[channel] * rgba[3];
      sum[3] += rgba[3];
    }
  }

  int rows = self->row_count++ % self->divisor + 1;
  if (rows == self->divisor || self->row_count == self->height)
    write_means(self, rows);
}

void
mien_reducer_clear(MienReducer *self)
{
  g_clear_pointer(&self->image, mien_image_unref);
  g_clear_pointer(&self->sums, g_free);
}

int
mien_side_divisor(int side, int least)
{
  int divisor = 1;

  while (side / (2 * divisor) >= least)
    divisor *= 2;
  return divisor;
}
