/* Runs and rectangles of whole pixels. */
#pragma once

#include <glib.h>

/* Columns or rows from `first` up to `end`. */
typedef struct {
  int first, end;
} MienExtent;

#define MIEN_EXTENT_EMPTY ((MienExtent){ G_MAXINT, 0 })

typedef struct {
  MienExtent columns, rows;
} MienArea;

#define MIEN_AREA_EMPTY ((MienArea){ MIEN_EXTENT_EMPTY, MIEN_EXTENT_EMPTY })

static inline int
mien_extent_length(MienExtent extent)
{
  return extent.end - extent.first;
}

static inline void
mien_extent_add(MienExtent *extent, int first, int end)
{
  extent->first = MIN(extent->first, first);
  extent->end = MAX(extent->end, end);
}

static inline MienExtent
mien_extent_intersect(MienExtent a, MienExtent b)
{
  return (MienExtent){ MAX(a.first, b.first), MIN(a.end, b.end) };
}

static inline MienArea
mien_area_intersect(MienArea a, MienArea b)
{
  return (MienArea){ mien_extent_intersect(a.columns, b.columns),
                     mien_extent_intersect(a.rows, b.rows) };
}

static inline gboolean
mien_area_is_empty(MienArea area)
{
  return area.columns.first >= area.columns.end || area.rows.first >= area.rows.end;
}

static inline void
mien_area_add(MienArea *area, MienArea other)
{
  if (mien_area_is_empty(other))
    return;
  mien_extent_add(&area->columns, other.columns.first, other.columns.end);
  mien_extent_add(&area->rows, other.rows.first, other.rows.end);
}

static inline void
mien_area_add_pixel(MienArea *area, int x, int y)
{
  mien_extent_add(&area->columns, x, x + 1);
  mien_extent_add(&area->rows, y, y + 1);
}

/* A row is cut into at most 64 blocks of columns, and this has a bit for each. */
typedef guint64 MienBlocks;

/* A block has a multiple of this many columns, which is a whole number of any kernel's vectors. */
#define MIEN_LEAST_BLOCK 8

/* The block of a column is that shifted right by this. */
static inline int
mien_block_bits(int width)
{
  return (int)g_bit_storage((gulong)MAX((width - 1) / 64, MIEN_LEAST_BLOCK - 1));
}

/* Both ends are included. */
static inline MienBlocks
mien_blocks_between(int first, int last)
{
  return ((MienBlocks)2 << last) - ((MienBlocks)1 << first);
}

/* These two need some block. */

static inline int
mien_blocks_first(MienBlocks blocks)
{
  return __builtin_ctzll(blocks);
}

static inline int
mien_blocks_last(MienBlocks blocks)
{
  return 63 - __builtin_clzll(blocks);
}

/* Removes the first run of neighboring blocks, and returns its columns within `width`. */
static inline MienExtent
mien_blocks_take_run(MienBlocks *blocks, int block_bits, int width)
{
  MienBlocks run = *blocks & ~(*blocks + (*blocks & -*blocks));

  *blocks ^= run;
  return (MienExtent){ mien_blocks_first(run) << block_bits,
                       MIN((mien_blocks_last(run) + 1) << block_bits, width) };
}
