/* Adds the areas of lines to a coverage's cells, a line to a lane.
 *
 * Whoever includes this defines LANES, INLINE, KERNEL and lane_bits(). With one lane it is the
 * scalar kernel. */
#pragma once

#include "raster/coverage.h"
#include "raster/lanes.h"

#define MOST_PIECES 64
#define NARROWEST 1e-4F

/* A bit for each lane in which a comparison holds. */
INLINE guint lane_bits(Words condition);

/* A part of a line that lies in one row and in over two cells, from `start` to `end` past the
 * first. `area` is what it adds to every pixel on its right, and `each` is how much of that goes
 * with a column of its width. */
INLINE void
add_wide_piece(gint32 *cell, float start, float end, gint32 area, float each)
{
  int last = (int)end;
  float over = end - (float)last;
  gint32 first = (gint32)(each * (1 - start) * (1 - start) / 2);
  gint32 beyond = (gint32)(each * over * over / 2);
  gint32 done = first;

  cell[0] += first;
  for (int i = 1; i < last; i++) {
    gint32 next = (gint32)(each * ((float)i + 0.5F - start));

    cell[i] += next - done;
    done = next;
  }
  cell[last] += area - beyond - done;
  cell[last + 1] += beyond;
}

/* Parts of lines that lie in one row each. They wait to be added in long loops, since the processor
 * cannot foresee the end of a short one. */
typedef struct {
  gint32 row[MOST_PIECES], first_block[MOST_PIECES], last_block[MOST_PIECES];
  /* Given one place, a compiler adds to two cells at once, and overlapping stores stall. */
  gint32 place[MOST_PIECES], next_place[MOST_PIECES];
  gint32 first[MOST_PIECES], second[MOST_PIECES], third[MOST_PIECES];
  float start[MOST_PIECES], end[MOST_PIECES], each[MOST_PIECES];
} Pieces;

/* The pieces so far, with a bit for each but those of lanes whose lines had ended. */
typedef struct {
  guint64 narrow, wide;
  int count;
} PieceSet;

INLINE void
mark_blocks(MienBlocks *touched, const Pieces *pieces, gsize i)
{
  touched[pieces->row[i]] |= mien_blocks_between(pieces->first_block[i], pieces->last_block[i]);
}

INLINE void
add_pieces(gint32 *cells, MienBlocks *touched, const Pieces *pieces, PieceSet set)
{
  for (; set.narrow != 0; set.narrow &= set.narrow - 1) {
    gsize i = (guint)__builtin_ctzll(set.narrow);
    gint32 *cell = cells + pieces->place[i];

    cell[0] += pieces->first[i];
    cells[pieces->next_place[i]] += pieces->second[i];
    cell[2] += pieces->third[i];
    mark_blocks(touched, pieces, i);
  }
  for (; set.wide != 0; set.wide &= set.wide - 1) {
    gsize i = (guint)__builtin_ctzll(set.wide);

    add_wide_piece(cells + pieces->place[i], pieces->start[i], pieces->end[i],
                   pieces->first[i] + pieces->second[i] + pieces->third[i], pieces->each[i]);
    mark_blocks(touched, pieces, i);
  }
}

/* Returns the lanes whose pieces are wide. */
INLINE guint
store_pieces(const MienCoverage *coverage, Pieces *pieces, int i, Words row, Floats left,
             Floats right, Floats area, Floats each)
{
  Floats last_column = all((float)(coverage->width - 1));
  Words column = (Words)round_down(left);
  Floats start = left - to_floats(column);
  Floats end = right - to_floats(column);
  Vector place = (Vector)(row * coverage->stride + column);
  /* Most lie in one cell or two, and so change three. */
  Floats over = greater(lesser(end, all(2)) - 1, all(0));
  Vector third = round_down(each / 2 * over * over);
  Vector later = round_down(area * (start + end) / 2) - third;

  store(pieces->row + i, (Vector)row);
  store(pieces->first_block + i, round_down(lesser(left, last_column)) >> coverage->block_bits);
  store(pieces->last_block + i, round_down(lesser(right + 1, last_column)) >> coverage->block_bits);
  store(pieces->place + i, place);
  store(pieces->next_place + i, place + 1);
  store(pieces->first + i, round_down(area) - later);
  store(pieces->second + i, later - third);
  store(pieces->third + i, third);
  store(pieces->start + i, (Vector)start);
  store(pieces->end + i, (Vector)end);
  store(pieces->each + i, (Vector)each);
  return lane_bits(end > 2);
}

KERNEL void
add_lines(const MienCoverage *coverage)
{
  const MienLines *lines = &coverage->lines;
  _Alignas(Vector) Pieces pieces;
  PieceSet set = { 0 };

  for (int i = 0; i < lines->count; i += LANES) {
    Floats from_x = (Floats)load(lines->from_x + i);
    Floats to_x = (Floats)load(lines->to_x + i);
    Floats from_y = to_floats((Words)load(lines->from_y + i));
    Floats to_y = to_floats((Words)load(lines->to_y + i));
    Words falls = to_y > from_y;
    Floats top = lesser(from_y, to_y);
    Floats bottom = choose(lane_numbers() + i < lines->count, greater(from_y, to_y), top);
    Floats top_x = choose(falls, from_x, to_x);
    Floats slope = (to_x - from_x) / choose(bottom > top, to_y - from_y, all(1));
    Floats unit = choose(falls, all(MIEN_SUBROW_AREA), all(-MIEN_SUBROW_AREA));
    Floats width = greater(greater(to_x - from_x, from_x - to_x), all(NARROWEST));
    Floats each = (bottom - top) * unit / width;
    Words row = (Words)round_down(top) >> MIEN_SUBROW_BITS;
    Floats x = top_x;
    Floats y = top;

    for (guint64 lanes; (lanes = lane_bits(y < bottom)) != 0; row += 1) {
      Floats next_y = lesser(to_floats((row + 1) << MIEN_SUBROW_BITS), bottom);
      Floats next_x = top_x + slope * (next_y - top);
      guint64 wide = store_pieces(coverage, &pieces, set.count, row, lesser(x, next_x),
                                  greater(x, next_x), (next_y - y) * unit, each);

      set.narrow |= (lanes & ~wide) << set.count;
      set.wide |= (lanes & wide) << set.count;
      set.count += LANES;
      if (set.count == MOST_PIECES) {
        add_pieces(coverage->cells, coverage->touched, &pieces, set);
        set = (PieceSet){ 0 };
      }
      x = next_x;
      y = next_y;
    }
  }
  add_pieces(coverage->cells, coverage->touched, &pieces, set);
}
