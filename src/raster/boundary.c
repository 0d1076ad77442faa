/* A line sweeps down the chains, and stops only where one starts, ends or crosses another. Between
 * two stops their order holds, and so does which of them part the inside from the outside. */
#include "raster/boundary.h"

#include <string.h>

/* Chains may be out of order by this much of a pixel, so that two that coincide never cross. */
#define SLACK (1.0F / 256)
/* Stops are a subrow further apart for each pair of chains on the line, up to a distance that does
 * not show. Past that, they are for each so many chains, which bounds the work on a tangle. */
#define UNSEEN_STEP (MIEN_SUBROWS / 32)
#define CHAINS_A_SUBROW 32
/* Bounds the search for a crossing, which starts afresh at each stop. */
#define LONGEST_STEP (64 * MIEN_SUBROWS)
#define LONGEST_INSERTION_SORT 24
/* A subrow below any picture. */
#define NEVER (1 << 30)
/* No number of a fill's windings cancels one of a stroke's. */
#define STROKE_WINDING ((gint64)1 << 32)

/* Follows a chain downwards. */
typedef struct MienWalker {
  const MienEdge *edge; /* the one on the line */
  const MienEdge *last_edge;
  gssize direction; /* the way to the next edge down */
  gint64 winding;
  int bottom;
  float left, right;
  /* 1 if the inside is on its right alone, -1 if on its left alone, or 0. */
  int side;
  /* Where it took that side. */
  int since;
  const MienEdge *since_edge;
} Walker;

typedef struct MienEntry {
  float key;
  Walker *walker;
} Entry;

typedef struct {
  MienCoverage *coverage;
  Entry *waiting; /* by their tops, up to one that never starts */
  Entry *active;  /* from left to right */
  guint active_count;
  Entry *spare;
} Sweep;

void
mien_boundary_clear(MienBoundary *boundary)
{
  g_free(boundary->walkers);
  g_free(boundary->entries);
  *boundary = (MienBoundary){ 0 };
}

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
change_side(const Sweep *sweep, Walker *walker, int y, int side)
{
  if (walker->side != 0)
    mien_coverage_add_edges(sweep->coverage, walker->since_edge, walker->edge,
                            (MienExtent){ walker->since, y }, walker->side);
  walker->side = side;
  walker->since = y;
  walker->since_edge = walker->edge;
}

static inline const MienEdge *
edge_at(const MienEdge *edge, gssize direction, int y)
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
    Walker *walker = entry->walker;

    if (walker->bottom <= sample) {
      walker->edge = walker->last_edge;
      change_side(sweep, walker, y, 0);
    } else {
      const MienEdge *edge = walker->edge = edge_at(walker->edge, walker->direction, sample);

      *kept++ = (Entry){ mien_edge_x(edge, sample) + edge->slope / 2, walker };
      change = MIN(change, walker->bottom);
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
  const MienEdge *one = left->walker->edge;
  const MienEdge *other = right->walker->edge;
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
      one += left->walker->direction;
    if (other->bottom == end)
      other += right->walker->direction;
    room = mien_edge_x(other, end) - mien_edge_x(one, end) + SLACK;
    if (room < 0)
      return end;
    y = (float)end;
  }
}

static int
least_step(guint chains)
{
  guint step = 1 + MIN(chains / 2, UNSEEN_STEP) + chains / CHAINS_A_SUBROW;

  return (int)MIN(step, MIEN_SUBROWS);
}

/* Returns the next stop. */
static int
stop_at(Sweep *sweep, int y)
{
  int earliest = MIN(y + least_step(sweep->active_count), sweep->coverage->height * MIEN_SUBROWS);
  int sample = (y + earliest) >> 1;
  int next = list_active(sweep, y, sample);
  const Entry *end = sweep->active + sweep->active_count;
  gint64 winding = 0;

  next = MIN(next, y + LONGEST_STEP);
  for (const Entry *entry = sweep->active; entry < end; entry++) {
    Walker *walker = entry->walker;
    int side = winding == 0 ? 1 : -(winding + walker->winding == 0);

    if (side != walker->side)
      change_side(sweep, walker, y, side);
    winding += walker->winding;
    if (entry + 1 < end && next > earliest && walker->right > entry[1].walker->left)
      next = find_crossing(entry, entry + 1, sample, next);
  }
  return MAX(next, earliest);
}

static void
line_up(MienBoundary *boundary, const MienChains *chains)
{
  if (chains->room > boundary->room) {
    boundary->room = chains->room;
    boundary->walkers = g_renew(Walker, boundary->walkers, boundary->room);
    boundary->entries = g_renew(Entry, boundary->entries, 3 * (gsize)boundary->room + 1);
  }
  for (guint i = 0; i < chains->count; i++) {
    const MienChain *chain = &chains->at[i];
    const MienEdge *top = &chains->edges[chain->direction > 0 ? chain->first : chain->end - 1];
    const MienEdge *bottom = &chains->edges[chain->direction > 0 ? chain->end - 1 : chain->first];

    boundary->walkers[i] = (Walker){
      .edge = top,
      .last_edge = bottom,
      .direction = chain->direction,
      .winding = chain->direction * (chain->is_stroke ? STROKE_WINDING : 1),
      .bottom = bottom->bottom,
      .left = chain->left,
      .right = chain->right,
    };
    boundary->entries[i] = (Entry){ (float)top->top, &boundary->walkers[i] };
  }
}

void
mien_boundary_cover(MienBoundary *boundary, MienChains *chains, MienCoverage *coverage)
{
  gsize count = chains->count;

  if (count == 0)
    return;
  line_up(boundary, chains);

  Entry *entries = boundary->entries;
  Sweep sweep = { coverage, entries, entries + count + 1, 0, entries + 2 * count + 1 };

  sort(entries, chains->count, sweep.spare);
  entries[count].key = NEVER;
  for (int y = (int)entries->key; sweep.active_count > 0 || sweep.waiting < entries + count;)
    y = stop_at(&sweep, y);
  chains->count = chains->edge_count = 0;
}
