/* Shrinks an image by a whole divisor as its rows arrive, so that it need never be held whole. */
#pragma once

#include "raster/image.h"

typedef struct {
  MienImage *image; /* complete after the last row */
  guint8 *next_row;
  guint64 *sums; /* of each channel in that row; colors are weighted by their alpha */
  int width, height, divisor;
  int row_count; /* so far */
} MienReducer;

/* Fails if there is not the memory. */
gboolean mien_reducer_init(MienReducer *self, int width, int height, int divisor, GError **error);
void mien_reducer_add_row(MienReducer *self, const guint8 *rgba);
void mien_reducer_clear(MienReducer *self);

/* The largest power of two that leaves a side at `least` or over, or else 1. */
int mien_side_divisor(int side, int least);

static inline int
mien_side_divide(int side, int divisor)
{
  return (side + divisor - 1) / divisor;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienReducer, mien_reducer_clear)
