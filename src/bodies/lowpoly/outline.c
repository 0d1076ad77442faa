#include "bodies/lowpoly/outline.h"

/* In square pixels. Anything smaller could not change a pixel by a fiftieth. */
#define LEAST_AREA 0.004

struct MienOutliner {
  const MienVisibility *visibility;
  guint8 *open_edges; /* for each facet: IN_SET, and a bit for each edge yet to be walked */
  guint *facing;
  MienVector2 *loop, *spare_loop;
  MienSegment *segments;
  guint length, room;
};

#define ALL_EDGES 7
#define IN_SET 8

MienOutliner *
mien_outliner_new(const MienVisibility *visibility)
{
  MienOutliner *outliner = g_new0(MienOutliner, 1);
  guint count = visibility->mesh->facet_count;
  /* Clipping to each side of the window can add half as many corners again. */
  gsize longest_loop = 16 * (gsize)count + 6 * (gsize)MIEN_MOST_FRAGMENT_CORNERS;

  outliner->visibility = visibility;
  outliner->open_edges = g_new0(guint8, count);
  outliner->facing = g_new(guint, count);
  outliner->loop = g_new(MienVector2, longest_loop);
  outliner->spare_loop = g_new(MienVector2, longest_loop);
  outliner->room = 2 * count + 64;
  outliner->segments = g_new(MienSegment, outliner->room);
  return outliner;
}

void
mien_outliner_free(MienOutliner *outliner)
{
  g_free(outliner->open_edges);
  g_free(outliner->facing);
  g_free(outliner->loop);
  g_free(outliner->spare_loop);
  g_free(outliner->segments);
  g_free(outliner);
}

static guint
clip_loop(const MienVector2 *loop, guint count, MienLinear half, MienVector2 *clipped)
{
  guint kept = 0;

  for (guint i = 0; i < count; i++) {
    MienVector2 from = loop[i];
    MienVector2 to = loop[i + 1 < count ? i + 1 : 0];
    double here = mien_linear_at(&half, from);
    double there = mien_linear_at(&half, to);

    if (here >= 0)
      clipped[kept++] = from;
    if (here * there < 0)
      clipped[kept++] = mien_vector2_lerp(from, to, here / (here - there));
  }
  return kept;
}

static gboolean
leaves(MienBox window, const MienVector2 *loop, guint count)
{
  for (const MienVector2 *corner = loop; corner < loop + count; corner++) {
    if (corner->x < window.left || corner->x > window.right || corner->y < window.top ||
        corner->y > window.bottom)
      return TRUE;
  }
  return FALSE;
}

/* A fill closes a loop by itself. */
static void
add_segments(MienOutliner *outliner, const MienVector2 *loop, guint count)
{
  if (outliner->length + count > outliner->room) {
    outliner->room = 2 * (outliner->length + count);
    outliner->segments = g_renew(MienSegment, outliner->segments, outliner->room);
  }
  for (guint i = 0; i < count; i++) {
    MienPoint to = mien_point(loop[i].x, loop[i].y);

    outliner->segments[outliner->length++] =
        (MienSegment){ i == 0 ? MIEN_VERB_MOVE : MIEN_VERB_LINE, to, to, to };
  }
}

static void
add_loop(MienOutliner *outliner, const MienVector2 *loop, guint count)
{
  MienBox window = outliner->visibility->window;

  if (leaves(window, loop, count)) {
    const MienLinear halves[] = { { 1, 0, -window.left },
                                  { -1, 0, window.right },
                                  { 0, 1, -window.top },
                                  { 0, -1, window.bottom } };

    count = clip_loop(loop, count, halves[0], outliner->spare_loop);
    count = clip_loop(outliner->spare_loop, count, halves[1], outliner->loop);
    count = clip_loop(outliner->loop, count, halves[2], outliner->spare_loop);
    count = clip_loop(outliner->spare_loop, count, halves[3], outliner->loop);
    loop = outliner->loop;
  }
  if (count >= 3)
    add_segments(outliner, loop, count);
}

static inline gboolean
is_inner(const MienOutliner *outliner, guint edge)
{
  guint twin = outliner->visibility->mesh->facets[edge / 3].twins[edge % 3];

  return twin != MIEN_NO_TWIN && outliner->open_edges[twin / 3] & IN_SET;
}

static inline guint
next_in_facet(guint edge)
{
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/* From the end of each boundary edge, steps across the inner edges at that vertex to the next
 * one. */
static void
walk_loop(MienOutliner *outliner, guint edge)
{
  const MienFacet *facets = outliner->visibility->mesh->facets;
  guint count = 0;

  while (outliner->open_edges[edge / 3] & 1U << edge % 3) {
    MienVector point = outliner->visibility->points[facets[edge / 3].corners[edge % 3]];

    outliner->open_edges[edge / 3] &= (guint8) ~(1U << edge % 3);
    outliner->loop[count++] = (MienVector2){ point.x, point.y };
    edge = next_in_facet(edge);
    while (is_inner(outliner, edge))
      edge = next_in_facet(facets[edge / 3].twins[edge % 3]);
  }
  add_loop(outliner, outliner->loop, count);
}

/* Also empties the set. */
static void
walk_loops(MienOutliner *outliner, const guint *facets, guint count)
{
  for (guint i = 0; i < count; i++) {
    for (guint side = 0; side < 3; side++) {
      if (outliner->open_edges[facets[i]] & 1U << side && !is_inner(outliner, 3 * facets[i] + side))
        walk_loop(outliner, 3 * facets[i] + side);
    }
  }
  for (guint i = 0; i < count; i++)
    outliner->open_edges[facets[i]] = 0;
}

MienPathView
mien_outliner_silhouette(MienOutliner *outliner)
{
  const MienVisibility *visibility = outliner->visibility;
  guint count = 0;

  outliner->length = 0;
  for (guint i = 0; i < visibility->mesh->facet_count; i++) {
    if (visibility->facets[i].is_facing) {
      outliner->open_edges[i] = IN_SET | ALL_EDGES;
      outliner->facing[count++] = i;
    }
  }
  walk_loops(outliner, outliner->facing, count);
  return (MienPathView){ outliner->segments, outliner->length };
}

static double
area_of(const MienFragment *fragment)
{
  double twice = 0;
  MienVector2 from = fragment->corners[fragment->count - 1];

  for (guint i = 0; i < fragment->count; from = fragment->corners[i++])
    twice += (from.x - fragment->corners[i].x) * (from.y + fragment->corners[i].y);
  return twice / 2;
}

MienPathView
mien_outliner_trace(MienOutliner *outliner, const guint *facets, guint count)
{
  const MienVisibility *visibility = outliner->visibility;

  outliner->length = 0;
  for (guint i = 0; i < count; i++) {
    const MienFacetVisibility *seen = &visibility->facets[facets[i]];
    const MienFragment *fragments = visibility->fragments + seen->first_fragment;

    if (seen->is_whole)
      outliner->open_edges[facets[i]] = IN_SET | ALL_EDGES;
    for (const MienFragment *fragment = fragments; fragment < fragments + seen->fragment_count;
         fragment++) {
      if (area_of(fragment) > LEAST_AREA)
        add_loop(outliner, fragment->corners, fragment->count);
    }
  }
  walk_loops(outliner, facets, count);
  return (MienPathView){ outliner->segments, outliner->length };
}

MienPathView
mien_outliner_trace_rest(MienOutliner *outliner, const guint *facets, guint count, MienBox box)
{
  const MienVector2 clockwise[] = { { box.left, box.top },
                                    { box.left, box.bottom },
                                    { box.right, box.bottom },
                                    { box.right, box.top } };

  mien_outliner_trace(outliner, facets, count);
  add_segments(outliner, clockwise, G_N_ELEMENTS(clockwise));
  return (MienPathView){ outliner->segments, outliner->length };
}
