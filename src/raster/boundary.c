/* Contours are cut into chains of edges that only fall or only rise. A line then sweeps down them,
 * and stops only where one starts, ends or crosses another. Between two stops their order holds,
 * and so does which of them separate the inside from the outside. */
#include "raster/boundary.h"

#include <stdlib.h>
#include <string.h>

/* Chains may be out of order by this much of a pixel, so that two that coincide never cross. */
#define SLACK (1.0F / 256)
/* The least distance between stops grows by a subrow for each pair of active chains, up to a step
 * too small to see. Then it grows more slowly, which bounds the work on a very tangled path. */
#define UNSEEN_STEP (MIEN_SUBROWS / 32)
#define CHAINS_A_SUBROW 32
/* Bounds the search for a crossing, which starts afresh at each stop. */
#define LONGEST_STEP (64 * MIEN_SUBROWS)
#define LONGEST_INSERTION_SORT 24
/* A subrow below any picture. */
#define NEVER (1 << 30)
/* A stroke counts in the high half of a winding number, so that a fill never cancels it. */
#define STROKE_WINDING ((gint64)1 << 32)

void
mien_chains_clear(MienChains *chains)
{
  g_free(chains->edges);
  g_free(chains->at);
  g_free(chains->cut.at);
  *chains = (MienChains){ 0 };
}

static void
reserve_edges(MienChains *chains, guint count)
{
  if (chains->edge_count + count > chains->edge_room) {
    chains->edge_room = MAX(2 * (chains->edge_count + count), 4096);
    chains->edges = g_renew(MienEdge, chains->edges, chains->edge_room);
  }
}

static void
append_chain(MienChains *chains, MienChain chain)
{
  if (G_UNLIKELY(chains->count == chains->room)) {
    chains->room = MAX(2 * chains->room, 512);
    chains->at = g_renew(MienChain, chains->at, chains->room);
  }
  chains->at[chains->count++] = chain;
  chains->edge_count = chain.end;
}

static inline int
subrow_of(MienPoint point)
{
  return (int)(point.y * MIEN_SUBROWS + 0.5F);
}

/* Adds the edges from `from` on until one turns back, and returns the point where it does. Level
 * ones are left out, as they change no winding. */
G_ALWAYS_INLINE static inline const MienPoint *
add_chain(MienChains *chains, const MienPoint *from, const MienPoint *last, int direction,
          gboolean is_stroke)
{
  MienEdge *edge = chains->edges + chains->edge_count;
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

      *edge++ = direction > 0 ? (MienEdge){ y, next_y, x, slope }
                              : (MienEdge){ next_y, y, next_x, slope };
    }
    x = next_x;
    y = next_y;
    left = MIN(left, x);
    right = MAX(right, x);
  }

  guint end = (guint)(edge - chains->edges);
  if (end > chains->edge_count)
    append_chain(chains, (MienChain){ chains->edge_count, end, direction, is_stroke, left, right });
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
join_ends(MienChains *chains, MienChain *first)
{
  MienChain last = chains->at[--chains->count];
  guint count = first->end - first->first;

  reserve_edges(chains, count);
  memcpy(chains->edges + last.end, chains->edges + first->first, count * sizeof(MienEdge));
  chains->edge_count += count;
  first->first = last.first;
  first->end = chains->edge_count;
  first->left = MIN(first->left, last.left);
  first->right = MAX(first->right, last.right);
}

static const MienPoints *
cut_to_size(MienChains *chains, const MienPoints *contour, MienPoint size)
{
  const MienPoint *at = contour->at;
  guint inside = 0;

  while (inside < contour->count && is_inside(size, at[inside]))
    inside++;
  if (inside == contour->count)
    return contour;

  chains->cut.count = 0;
  mien_points_append(&chains->cut, clamp_inside(size, at->x, at->y));
  for (guint i = 1; i < contour->count; i++) {
    if (is_inside(size, at[i - 1]) && is_inside(size, at[i]))
      mien_points_append(&chains->cut, at[i]);
    else
      append_cut_edge(&chains->cut, size, at[i - 1], at[i]);
  }
  return &chains->cut;
}

void
mien_chains_add(MienChains *chains, const MienPoints *contour, gboolean is_stroke,
                const MienCoverage *coverage)
{
  const MienPoints *cut =
      cut_to_size(chains, contour, mien_point(coverage->width, coverage->height));
  const MienPoint *last = cut->at + cut->count - 1;
  guint first = chains->count;

  reserve_edges(chains, cut->count);
  for (const MienPoint *from = cut->at; from < last;) {
    from = add_chain(chains, from, last, 1, is_stroke);
    from = add_chain(chains, from, last, -1, is_stroke);
  }
  /* Falling and rising chains take turns. */
  if ((chains->count - first) % 2 == 1)
    join_ends(chains, &chains->at[first]);
}

/* A chain that the line is passing down. */
typedef struct MienActiveChain {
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
} ActiveChain;

typedef struct MienEntry {
  float key;
  ActiveChain *chain;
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
  g_free(boundary->chains);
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
change_side(const Sweep *sweep, ActiveChain *chain, int y, int side)
{
  if (chain->side != 0)
    mien_coverage_add_edges(sweep->coverage, chain->since_edge, chain->edge,
                            (MienExtent){ chain->since, y }, chain->side);
  chain->side = side;
  chain->since = y;
  chain->since_edge = chain->edge;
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
    ActiveChain *chain = entry->chain;

    if (chain->bottom <= sample) {
      chain->edge = chain->last_edge;
      change_side(sweep, chain, y, 0);
    } else {
      const MienEdge *edge = chain->edge = edge_at(chain->edge, chain->direction, sample);

      *kept++ = (Entry){ mien_edge_x(edge, sample) + edge->slope / 2, chain };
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
  const MienEdge *one = left->chain->edge;
  const MienEdge *other = right->chain->edge;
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
    ActiveChain *chain = entry->chain;
    int side = winding == 0 ? 1 : -(winding + chain->winding == 0);

    if (side != chain->side)
      change_side(sweep, chain, y, side);
    winding += chain->winding;
    if (entry + 1 < end && next > earliest && chain->right > entry[1].chain->left)
      next = find_crossing(entry, entry + 1, sample, next);
  }
  return MAX(next, earliest);
}

static void
queue_chains(MienBoundary *boundary, const MienChains *chains)
{
  if (chains->room > boundary->room) {
    boundary->room = chains->room;
    boundary->chains = g_renew(ActiveChain, boundary->chains, boundary->room);
    boundary->entries = g_renew(Entry, boundary->entries, 3 * (gsize)boundary->room + 1);
  }
  for (guint i = 0; i < chains->count; i++) {
    const MienChain *chain = &chains->at[i];
    const MienEdge *top = &chains->edges[chain->direction > 0 ? chain->first : chain->end - 1];
    const MienEdge *bottom = &chains->edges[chain->direction > 0 ? chain->end - 1 : chain->first];

    boundary->chains[i] = (ActiveChain){
      .edge = top,
      .last_edge = bottom,
      .direction = chain->direction,
      .winding = chain->direction * (chain->is_stroke ? STROKE_WINDING : 1),
      .bottom = bottom->bottom,
      .left = chain->left,
      .right = chain->right,
    };
    boundary->entries[i] = (Entry){ (float)top->top, &boundary->chains[i] };
  }
}

void
mien_boundary_cover(MienBoundary *boundary, MienChains *chains, MienCoverage *coverage)
{
  gsize count = chains->count;

  if (count == 0)
    return;
  queue_chains(boundary, chains);

  Entry *entries = boundary->entries;
  Sweep sweep = { coverage, entries, entries + count + 1, 0, entries + 2 * count + 1 };

  sort(entries, chains->count, sweep.spare);
  entries[count].key = NEVER;
  for (int y = (int)entries->key; sweep.active_count > 0 || sweep.waiting < entries + count;)
    y = stop_at(&sweep, y);
  chains->count = chains->edge_count = 0;
}
