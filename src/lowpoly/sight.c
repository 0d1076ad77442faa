#include "lowpoly/sight.h"

#include <string.h>

#include "lowpoly/sieve.h"

/* In square pixels. A facet that is seen edge on has no depth to compare. */
#define LEAST_AREA 1e-7
/* Of two facets in one plane, the later counts as this many pixels nearer. */
#define TIE_BREAK 1e-4
#define MOST_SHARDS_A_FACET 256
#define MOST_TRIES 4000000
/* Three sides, and the line along which two facets pass through one another. */
#define HALF_COUNT 4

/* A facet that faces the viewer. */
typedef struct {
  MienCorner corners[3];
  MienRamp sides[3]; /* about the distance inwards from each */
  MienRamp depth;
  guint facet;
} Pane;

struct MienSightWorks {
  Pane *panes;
  MienBounds *boxes;
  guint *rivals;
  guint pane_count, shard_count, shard_room, tries;
  MienSieve *sieve;
};

MienSight *
mien_sight_new(const MienShell *shell)
{
  MienSight *sight = g_new0(MienSight, 1);
  MienSightWorks *works = g_new0(MienSightWorks, 1);

  works->panes = g_new(Pane, shell->facet_count);
  works->boxes = g_new(MienBounds, shell->facet_count);
  works->rivals = g_new(guint, shell->facet_count);
  works->shard_room = 2 * shell->facet_count + 4 * MOST_SHARDS_A_FACET;
  works->sieve = mien_sieve_new(shell->facet_count);
  sight->shell = shell;
  sight->points = g_new0(MienVector, shell->vertex_count);
  sight->glimpses = g_new0(MienGlimpse, shell->facet_count);
  sight->shards = g_new(MienShard, works->shard_room);
  sight->works = works;
  return sight;
}

void
mien_sight_free(MienSight *sight)
{
  mien_sieve_free(sight->works->sieve);
  g_free(sight->works->panes);
  g_free(sight->works->boxes);
  g_free(sight->works->rivals);
  g_free(sight->works);
  g_free(sight->points);
  g_free(sight->glimpses);
  g_free(sight->shards);
  g_free(sight);
}

static inline MienRamp
left_of(MienVector from, MienVector to)
{
  double scale = 1 / (fabs(to.x - from.x) + fabs(to.y - from.y));
  double per_x = (from.y - to.y) * scale;
  double per_y = (to.x - from.x) * scale;

  return (MienRamp){ per_x, per_y, -per_x * from.x - per_y * from.y };
}

static void
add_pane(MienSight *sight, guint facet)
{
  MienSightWorks *works = sight->works;
  const guint *at = sight->shell->facets[facet].corners;
  MienVector a = sight->points[at[0]];
  MienVector b = sight->points[at[1]];
  MienVector c = sight->points[at[2]];
  MienVector normal = mien_vector_cross(mien_vector_subtract(b, a), mien_vector_subtract(c, a));
  MienBounds box = { a, a };

  sight->glimpses[facet] = (MienGlimpse){ .is_facing = normal.z > 0 };
  if (!(normal.z > LEAST_AREA))
    return;
  mien_bounds_add(&box, b);
  mien_bounds_add(&box, c);
  if (box.high.x < sight->window.left || box.low.x > sight->window.right ||
      box.high.y < sight->window.top || box.low.y > sight->window.bottom)
    return;

  double per_x = -normal.x / normal.z;
  double per_y = -normal.y / normal.z;
  works->boxes[works->pane_count] = box;
  works->panes[works->pane_count++] = (Pane){
    { { a.x, a.y }, { b.x, b.y }, { c.x, c.y } },
    { left_of(a, b), left_of(b, c), left_of(c, a) },
    { per_x, per_y, a.z - per_x * a.x - per_y * a.y },
    facet,
  };
}

/* Without a branch for each corner, as no pattern would predict them. */
static inline gboolean
misses(const MienRamp *half, const Pane *pane)
{
  double first = mien_ramp_at(half, pane->corners[0]);
  double second = mien_ramp_at(half, pane->corners[1]);
  double third = mien_ramp_at(half, pane->corners[2]);
  double most = MAX(first, second);

  return MAX(most, third) <= MIEN_ON_THE_LINE;
}

static inline gboolean
is_outside(const Pane *pane, const Pane *other)
{
  return misses(&other->sides[0], pane) + misses(&other->sides[1], pane) +
             misses(&other->sides[2], pane) >
         0;
}

static inline MienRamp
where_nearer(const Pane *rival, const Pane *pane)
{
  return (MienRamp){ rival->depth.per_x - pane->depth.per_x, rival->depth.per_y - pane->depth.per_y,
                     rival->depth.at_origin - pane->depth.at_origin +
                         (rival > pane ? TIE_BREAK : -TIE_BREAK) };
}

/* A glimpse's shards are the last in the list, so they can grow in place. */
static void
cut_out(MienSight *sight, MienGlimpse *glimpse, const MienRamp *halves)
{
  MienShard *shards = sight->shards + glimpse->first_shard;

  sight->works->tries += glimpse->shard_count;
  for (guint i = glimpse->shard_count; i-- > 0 && glimpse->shard_count < MOST_SHARDS_A_FACET;) {
    int count = mien_shard_subtract(&shards[i], halves, HALF_COUNT, shards + glimpse->shard_count);

    if (count < 0)
      continue;
    glimpse->is_whole = FALSE;
    glimpse->shard_count = glimpse->shard_count + (guint)count - 1;
    if (i < glimpse->shard_count)
      shards[i] = shards[glimpse->shard_count];
  }
}

static void
find_glimpse(MienSight *sight, guint index)
{
  MienSightWorks *works = sight->works;
  const Pane *pane = &works->panes[index];
  MienGlimpse *glimpse = &sight->glimpses[pane->facet];
  MienShard *first = &sight->shards[works->shard_count];
  guint rival_count = mien_sieve_find(works->sieve, index, works->rivals);

  *glimpse = (MienGlimpse){ TRUE, TRUE, works->shard_count, 1 };
  first->count = 3;
  memcpy(first->corners, pane->corners, sizeof pane->corners);
  works->tries += rival_count;
  for (guint i = 0; i < rival_count && glimpse->shard_count > 0; i++) {
    const Pane *rival = &works->panes[works->rivals[i]];

    if (rival == pane || is_outside(pane, rival))
      continue;

    MienRamp halves[HALF_COUNT] = { where_nearer(rival, pane), rival->sides[0], rival->sides[1],
                                    rival->sides[2] };
    if (!misses(&halves[0], pane) && !misses(&halves[0], rival) && !is_outside(rival, pane))
      cut_out(sight, glimpse, halves);
  }
  if (glimpse->is_whole || glimpse->shard_count >= MOST_SHARDS_A_FACET)
    glimpse->shard_count = 0;
  works->shard_count += glimpse->shard_count;
}

static gboolean
is_spent(const MienSightWorks *works)
{
  return works->tries > MOST_TRIES ||
         works->shard_count + MOST_SHARDS_A_FACET + HALF_COUNT > works->shard_room;
}

void
mien_sight_look(MienSight *sight, MienBox window)
{
  MienSightWorks *works = sight->works;

  sight->window = window;
  works->pane_count = works->shard_count = works->tries = 0;
  for (guint i = 0; i < sight->shell->facet_count; i++)
    add_pane(sight, i);
  mien_sieve_fill(works->sieve, works->boxes, works->pane_count);
  for (guint i = 0; i < works->pane_count && !is_spent(works); i++)
    find_glimpse(sight, i);
}
