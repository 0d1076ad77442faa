/* Contours are cut into chains of edges that only fall or only rise. A line then sweeps down them,
 * and stops only where one starts, ends or crosses another. Between two stops their order holds,
 * and so does which of them separate the inside from the outside. */
#include "raster/coverage.h"

#include <stdlib.h>
#include <string.h>

#define SUBROWS (1 << MIEN_SUBROW_BITS)

/* Chains may be out of order by this much of a pixel, so that two that coincide never cross. */
#define SLACK (1.0F / 256)
/* The least distance between stops grows by a subrow for each pair of active chains, up to a step
 * too small to see. Then it grows more slowly, which bounds the work on a very tangled path. */
#define UNSEEN_STEP (SUBROWS / 32)
#define CHAINS_A_SUBROW 32
/* Bounds the search for a crossing, which starts afresh at each stop. */
#define LONGEST_STEP (64 * SUBROWS)
#define LONGEST_INSERTION_SORT 24
/* A subrow below any picture. */
#define NEVER (1 << 30)
/* A stroke counts in the high half of a winding number, so that a fill never cancels it. */
#define STROKE_WINDING ((gint64)1 << 32)
/* A count starts here, so that a fill's negative winding does not borrow from the high half. */
#define NO_WINDING (STROKE_WINDING / 2)

/* A line within the borders that is not level. */
typedef struct MienEdge {
  int top, bottom; /* in subrows */
  float x, slope;  /* at its top, and for each subrow */
} Edge;

typedef struct MienChain {
  guint first, end; /* of its edges, in the contour's order */
  gssize direction; /* 1 if it falls, and -1 if it rises: the way to the next edge down */
  gint64 winding;
  float left, right;

  /* The rest is for the sweep. */
  const Edge *edge; /* the one on the line */
  const Edge *last_edge;
  int bottom;
  /* 1 if the inside is on its right alone, -1 if on its left alone, or 0. */
  int side;
  /* Where it took that side. */
  int since;
  const Edge *since_edge;
} Chain;

typedef struct MienChainEntry {
  float key;
  Chain *chain;
} Entry;

static inline float
edge_x(const Edge *edge, int y)
{
  return edge->x + edge->slope * (float)(y - edge->top);
}

void
mien_coverage_resize(MienCoverage *coverage, int width, int height, MienAddLinesFunc *kernel)
{
  /* Rows hold whole vectors. */
  int stride = (width + MIEN_SPARE_CELLS + MIEN_LEAST_BLOCK - 1) & -MIEN_LEAST_BLOCK;
  gsize cells = (gsize)stride * (gsize)height + MIEN_LEAST_BLOCK; /* a kernel adds 0 past the end */

  if (cells > coverage->cell_room) {
    g_aligned_free(coverage->cells);
    coverage->cells = g_aligned_alloc0(cells, sizeof(gint32), sizeof(gint32[MIEN_LEAST_BLOCK]));
    coverage->cell_room = cells;
  }
  if ((gsize)height > coverage->row_room) {
    coverage->row_room = (gsize)height;
    g_free(coverage->touched);
    coverage->touched = g_new0(MienBlocks, coverage->row_room);
  }
  coverage->add_lines = kernel;
  coverage->width = width;
  coverage->height = height;
  coverage->stride = stride;
  coverage->block_bits = mien_block_bits(width);
  coverage->rows = MIEN_EXTENT_EMPTY;
}

void
mien_coverage_clear(MienCoverage *coverage)
{
  g_aligned_free(coverage->cells);
  g_free(coverage->touched);
  g_free(coverage->edges);
  g_free(coverage->chains);
  g_free(coverage->entries);
  g_free(coverage->cut.at);
  *coverage = (MienCoverage){ 0 };
}

static void
flush_lines(MienCoverage *coverage)
{
  coverage->add_lines(coverage);
  coverage->lines.count = 0;
}

static inline void
add_line(MienCoverage *coverage, float from_x, int from_y, float to_x, int to_y)
{
  MienLines *lines = &coverage->lines;
  int i = lines->count++;

  lines->from_x[i] = from_x;
  lines->from_y[i] = from_y;
  lines->to_x[i] = to_x;
  lines->to_y[i] = to_y;
  if (G_UNLIKELY(i == MIEN_MOST_LINES - 1))
    flush_lines(coverage);
}

/* Adds some subrows of the edges from `first` down to `last`, which lie in an array either way
 * round. Beyond them the boundary is upright. `side` is 1 if the inside is on its right, or -1. */
static void
add_edges(MienCoverage *coverage, const Edge *first, const Edge *last, MienExtent subrows, int side)
{
  gssize direction = first < last ? 1 : -1;

  mien_extent_add(&coverage->rows, subrows.first >> MIEN_SUBROW_BITS,
                  ((subrows.end - 1) >> MIEN_SUBROW_BITS) + 1);
  for (int y = subrows.first; y < subrows.end;) {
    Edge edge = *first;

    if (y < edge.top)
      edge = (Edge){ y, edge.top, edge.x, 0 };
    else if (y >= edge.bottom)
      edge = (Edge){ y, NEVER, edge_x(&edge, edge.bottom), 0 };
    else if (first != last)
      first += direction;

    int bottom = MIN(edge.bottom, subrows.end);
    if (side > 0)
      add_line(coverage, edge_x(&edge, y), y, edge_x(&edge, bottom), bottom);
    else
      add_line(coverage, edge_x(&edge, bottom), bottom, edge_x(&edge, y), y);
    y = bottom;
  }
}

static void
reserve_edges(MienCoverage *coverage, guint count)
{
  if (coverage->edge_count + count > coverage->edge_room) {
    coverage->edge_room = MAX(2 * (coverage->edge_count + count), 4096);
    coverage->edges = g_renew(Edge, coverage->edges, coverage->edge_room);
  }
}

static inline void
append_chain(MienCoverage *coverage, Chain chain)
{
  if (G_UNLIKELY(coverage->chain_count == coverage->chain_room)) {
    coverage->chain_room = MAX(2 * coverage->chain_room, 512);
    coverage->chains = g_renew(Chain, coverage->chains, coverage->chain_room);
    coverage->entries = g_renew(Entry, coverage->entries, 3 * (gsize)coverage->chain_room + 1);
  }
  coverage->chains[coverage->chain_count++] = chain;
  coverage->edge_count = chain.end;
}

static inline int
subrow_of(MienPoint point)
{
  return (int)(point.y * SUBROWS + 0.5F);
}

/* Adds the edges from `from` on until one turns back, and returns the point where it does. Level
 * ones are left out, as they change no winding. */
G_ALWAYS_INLINE static inline const MienPoint *
add_chain(MienCoverage *coverage, const MienPoint *from, const MienPoint *last, int direction,
          gboolean is_stroke)
{
  Edge *edge = coverage->edges + coverage->edge_count;
  int y = subrow_of(*from);
  float x = from->x;
  float left = x;
  float right = x;

  for (; from < last; from++) {
    int next_y = subrow_of(from[1]);
    float next_x = from[1].x;

    if (direction > 0 ? next_y < y : next_y > y)
      break;
    if (next_y != y) {
      float slope = (next_x - x) / (float)(next_y - y);

      *edge++ = direction > 0 ? (Edge){ y, next_y, x, slope } : (Edge){ next_y, y, next_x, slope };
    }
    x = next_x;
    y = next_y;
    left = MIN(left, x);
    right = MAX(right, x);
  }

  guint end = (guint)(edge - coverage->edges);
  if (end > coverage->edge_count)
    append_chain(coverage,
                 (Chain){ coverage->edge_count, end, direction,
                          direction * (is_stroke ? STROKE_WINDING : 1), left, .right = right });
  return from;
}

static MienPoint
clamp_inside(MienPoint size, double x, double y)
{
  return mien_point(mien_clamp(x, 0, size.x), mien_clamp(y, 0, size.y));
}

static int
compare_shares(const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* What lies beyond a border is pressed flat against it, which changes no winding within. */
static void
append_cut_edge(MienPoints *points, MienPoint size, MienPoint from, MienPoint to)
{
  if (MAX(from.y, to.y) > 0 && MIN(from.y, to.y) < size.y) {
    double dx = (double)to.x - from.x;
    double dy = (double)to.y - from.y;
    double shares[] = { -from.x / dx, (size.x - (double)from.x) / dx, -from.y / dy,
                        (size.y - (double)from.y) / dy };
    gsize count = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(shares); i++) {
      if (shares[i] > 0 && shares[i] < 1)
        shares[count++] = shares[i];
    }
    qsort(shares, count, sizeof *shares, compare_shares);
    for (gsize i = 0; i < count; i++)
      mien_points_append(points,
                         clamp_inside(size, from.x + dx * shares[i], from.y + dy * shares[i]));
  }
  mien_points_append(points, clamp_inside(size, to.x, to.y));
}

static inline gboolean
is_inside(MienPoint size, MienPoint point)
{
  return point.x >= 0 && point.y >= 0 && point.x <= size.x && point.y <= size.y;
}

/* A contour mostly starts in the middle of a chain, whose two parts this joins. */
static void
join_ends(MienCoverage *coverage, Chain *first)
{
  Chain last = coverage->chains[--coverage->chain_count];
  guint count = first->end - first->first;

  reserve_edges(coverage, count);
  memcpy(coverage->edges + last.end, coverage->edges + first->first, count * sizeof(Edge));
  coverage->edge_count += count;
  first->first = last.first;
  first->end = coverage->edge_count;
  first->left = MIN(first->left, last.left);
  first->right = MAX(first->right, last.right);
}

static gboolean
lies_inside(const MienCoverage *coverage, const MienContour *contour)
{
  MienPoint size = mien_point(coverage->width, coverage->height);

  return is_inside(size, contour->least) && is_inside(size, contour->most);
}

static MienContour
cut_to_size(MienCoverage *coverage, const MienContour *contour)
{
  MienPoint size = mien_point(coverage->width, coverage->height);
  const MienPoint *at = contour->at;

  if (lies_inside(coverage, contour))
    return *contour;

  coverage->cut.count = 0;
  mien_points_append(&coverage->cut, clamp_inside(size, at->x, at->y));
  for (guint i = 1; i < contour->count; i++) {
    if (is_inside(size, at[i - 1]) && is_inside(size, at[i]))
      mien_points_append(&coverage->cut, at[i]);
    else
      append_cut_edge(&coverage->cut, size, at[i - 1], at[i]);
  }
  return (MienContour){ coverage->cut.at, coverage->cut.count,
                        clamp_inside(size, contour->least.x, contour->least.y),
                        clamp_inside(size, contour->most.x, contour->most.y) };
}

void
mien_coverage_fill_simple(MienCoverage *coverage, const MienContour *contour, int sense)
{
  MienContour cut = cut_to_size(coverage, contour);
  MienExtent subrows = { subrow_of(cut.least), subrow_of(cut.most) };
  const MienPoint *at = sense < 0 ? cut.at : cut.at + cut.count - 1;
  float x = at->x;
  int y = subrow_of(*at);

  if (subrows.first == subrows.end)
    return;
  mien_extent_add(&coverage->rows, subrows.first >> MIEN_SUBROW_BITS,
                  ((subrows.end - 1) >> MIEN_SUBROW_BITS) + 1);
  for (guint i = 1; i < cut.count; i++) {
    at -= sense;

    int next_y = subrow_of(*at);
    add_line(coverage, x, y, at->x, next_y);
    x = at->x;
    y = next_y;
  }
}

void
mien_coverage_add_contour(MienCoverage *coverage, const MienContour *contour, gboolean is_stroke)
{
  MienContour cut = cut_to_size(coverage, contour);
  const MienPoint *last = cut.at + cut.count - 1;
  guint first = coverage->chain_count;

  reserve_edges(coverage, cut.count);
  for (const MienPoint *from = cut.at; from < last;) {
    from = add_chain(coverage, from, last, 1, is_stroke);
    from = add_chain(coverage, from, last, -1, is_stroke);
  }
  /* Falling and rising chains take turns. */
  if ((coverage->chain_count - first) % 2 == 1)
    join_ends(coverage, &coverage->chains[first]);
}

typedef struct {
  MienCoverage *coverage;
  Entry *waiting; /* by their tops, up to one that never starts */
  Entry *active;  /* from left to right */
  guint active_count;
  Entry *spare;
  gint64 rule; /* the bits of a winding number that make a place inside */
} Sweep;

static inline void
sort_by_insertion(Entry *entries, guint count)
{
  for (Entry *next = entries + 1; next < entries + count; next++) {
    if (next[-1].key <= next->key)
      continue;

    Entry entry = *next;
    Entry *place = next;
    for (; place > entries && place[-1].key > entry.key; place--)
      *place = place[-1];
    *place = entry;
  }
}

static void sort_by_merging(Entry *entries, guint count, Entry *spare);

/* Unlike qsort(), this allocates nothing, and is quick on what is nearly in order. */
static inline void
sort(Entry *entries, guint count, Entry *spare)
{
  if (count <= LONGEST_INSERTION_SORT)
    sort_by_insertion(entries, count);
  else
    sort_by_merging(entries, count, spare);
}

static void
sort_by_merging(Entry *entries, guint count, Entry *spare)
{
  Entry *later = entries + count / 2;
  Entry *place = later;

  sort(entries, count / 2, spare);
  sort(later, count - count / 2, spare);
  while (place > entries && place[-1].key > later->key)
    place--;
  memcpy(spare, place, (gsize)(later - place) * sizeof *spare);
  while (place < later)
    *place++ = later < entries + count && later->key < spare->key ? *later++ : *spare++;
}

/* Covers what a chain has bounded down to `y`, and starts afresh there. */
static void
change_side(const Sweep *sweep, Chain *chain, int y, int side)
{
  if (chain->side != 0)
    add_edges(sweep->coverage, chain->since_edge, chain->edge, (MienExtent){ chain->since, y },
              chain->side);
  chain->side = side;
  chain->since = y;
  chain->since_edge = chain->edge;
}

static inline const Edge *
edge_at(const Edge *edge, gssize direction, int y)
{
  while (edge->bottom <= y)
    edge += direction;
  return edge;
}

/* Lists the chains in the middle of the subrow `sample`, which stand for all from `y` on. Returns
 * where the next chain starts or ends. */
static int
list_active(Sweep *sweep, int y, int sample)
{
  Entry *end = sweep->active + sweep->active_count;
  Entry *kept = sweep->active;

  while (sweep->waiting->key <= (float)sample)
    *end++ = *sweep->waiting++;

  int change = (int)sweep->waiting->key;
  for (const Entry *entry = sweep->active; entry < end; entry++) {
    Chain *chain = entry->chain;

    if (chain->bottom <= sample) {
      chain->edge = chain->last_edge;
      change_side(sweep, chain, y, 0);
    } else {
      const Edge *edge = chain->edge = edge_at(chain->edge, chain->direction, sample);

      *kept++ = (Entry){ edge_x(edge, sample) + edge->slope / 2, chain };
      change = MIN(change, chain->bottom);
    }
  }
  sweep->active_count = (guint)(kept - sweep->active);
  sort(sweep->active, sweep->active_count, sweep->spare);
  return change;
}

/* The first subrow after `sample` in which two neighbors are out of order, or else `limit`. */
static inline int
find_crossing(const Entry *left, const Entry *right, int sample, int limit)
{
  const Edge *one = left->chain->edge;
  const Edge *other = right->chain->edge;
  float room = right->key - left->key + SLACK;
  float y = (float)sample + 0.5F;

  for (;;) {
    int end = MIN(one->bottom, other->bottom);
    float closing = one->slope - other->slope;

    if (room < closing * ((float)end - y))
      return MIN((int)(y + room / closing), limit);
    if (end >= limit)
      return limit;
    if (one->bottom == end)
      one += left->chain->direction;
    if (other->bottom == end)
      other += right->chain->direction;
    room = edge_x(other, end) - edge_x(one, end) + SLACK;
    if (room < 0)
      return end;
    y = (float)end;
  }
}

static int
least_step(guint chains)
{
  guint step = 1 + MIN(chains / 2, UNSEEN_STEP) + chains / CHAINS_A_SUBROW;

  return (int)MIN(step, SUBROWS);
}

/* Returns the next stop. */
static int
stop_at(Sweep *sweep, int y)
{
  int earliest = MIN(y + least_step(sweep->active_count), sweep->coverage->height * SUBROWS);
  int sample = (y + earliest) >> 1;
  int next = list_active(sweep, y, sample);
  const Entry *end = sweep->active + sweep->active_count;
  gint64 winding = NO_WINDING;
  int inside = 0;

  next = MIN(next, y + LONGEST_STEP);
  for (const Entry *entry = sweep->active; entry < end; entry++) {
    Chain *chain = entry->chain;
    int was_inside = inside;

    winding += chain->winding;
    inside = ((winding ^ NO_WINDING) & sweep->rule) != 0;
    if (inside - was_inside != chain->side)
      change_side(sweep, chain, y, inside - was_inside);
    if (entry + 1 < end && next > earliest && chain->right > entry[1].chain->left)
      next = find_crossing(entry, entry + 1, sample, next);
  }
  return MAX(next, earliest);
}

static void
sweep_chains(MienCoverage *coverage, gboolean is_even_odd)
{
  gsize count = coverage->chain_count;
  Entry *entries = coverage->entries;

  for (gsize i = 0; i < count; i++) {
    Chain *chain = &coverage->chains[i];

    chain->edge = &coverage->edges[chain->direction > 0 ? chain->first : chain->end - 1];
    chain->last_edge = &coverage->edges[chain->direction > 0 ? chain->end - 1 : chain->first];
    chain->bottom = chain->last_edge->bottom;
    entries[i] = (Entry){ (float)chain->edge->top, chain };
  }

  Sweep sweep = { coverage,
                  entries,
                  entries + count + 1,
                  0,
                  entries + 2 * count + 1,
                  is_even_odd ? 1 - STROKE_WINDING : -1 };
  sort(entries, coverage->chain_count, sweep.spare);
  entries[count].key = NEVER;
  for (int y = (int)entries->key; sweep.active_count > 0 || sweep.waiting < entries + count;)
    y = stop_at(&sweep, y);
  coverage->chain_count = coverage->edge_count = 0;
}

void
mien_coverage_fill(MienCoverage *coverage, gboolean is_even_odd)
{
  if (coverage->chain_count > 0)
    sweep_chains(coverage, is_even_odd);
  flush_lines(coverage);
}
