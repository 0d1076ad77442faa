#include "raster/chains.h"

#include <stdlib.h>
#include <string.h>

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
