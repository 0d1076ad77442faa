/* What hides a facet can only begin at a rim, where a surface in front turns away, or where another
 * facet passes through it. So it is cut along those alone, and one point tells for each shard. */
#include "bodies/lowpoly/sight.h"

#include <string.h>

#include "bodies/lowpoly/sieve.h"

/* In square pixels. A facet that is seen edge on has no depth to compare. */
#define LEAST_AREA 1e-7
/* Of two facets in one plane, the later counts as this many pixels nearer. */
#define TIE_BREAK 1e-4
/* Of the window's side: panes that overlap by less only touch, as neighbours do. */
#define TOUCHING 4e-6
#define MOST_SHARDS_A_FACET 256
#define MOST_TRIES 4000000

/* A facet that faces the viewer. */
typedef struct {
  MienCorner corners[3];
  MienRamp sides[3]; /* about the distance inwards from each */
  MienRamp depth;
  guint facet;
  guint rims; /* a bit for each side that no other pane goes on from */
} Pane;

typedef float Lanes __attribute__((vector_size(16), aligned(4)));
typedef guint64 Halves __attribute__((vector_size(16)));

/* A pane in less precision, with a side to a lane, to tell quickly which do not overlap. */
typedef struct {
  Lanes per_x, per_y, at_origin;
  float x[3], y[3];
} Sketch;

struct MienSightWorks {
  Sketch *sketches;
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
  works->sketches = g_new(Sketch, shell->facet_count);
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
  g_free(sight->works->sketches);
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
    0,
  };
  sight->glimpses[facet].is_whole = TRUE;
}

/* Until its glimpse is found, a facet is whole if it has a pane. */
static void
find_rims(const MienSight *sight, Pane *pane)
{
  const guint *twins = sight->shell->facets[pane->facet].twins;

  for (guint side = 0; side < 3; side++)
    pane->rims |= (guint)(twins[side] == MIEN_NO_TWIN || !sight->glimpses[twins[side] / 3].is_whole)
                  << side;
}

static void
sketch_pane(const Pane *pane, double touching, Sketch *sketch)
{
  const MienRamp *sides = pane->sides;

  sketch->per_x = (Lanes){ (float)sides[0].per_x, (float)sides[1].per_x, (float)sides[2].per_x, 0 };
  sketch->per_y = (Lanes){ (float)sides[0].per_y, (float)sides[1].per_y, (float)sides[2].per_y, 0 };
  sketch->at_origin =
      (Lanes){ (float)(sides[0].at_origin - touching), (float)(sides[1].at_origin - touching),
               (float)(sides[2].at_origin - touching), 1 };
  for (int i = 0; i < 3; i++) {
    sketch->x[i] = (float)pane->corners[i].x;
    sketch->y[i] = (float)pane->corners[i].y;
  }
}

static inline Halves
sides_outside(const Sketch *sketch, const Sketch *other, int corner)
{
  return (Halves)(other->per_x * sketch->x[corner] + other->per_y * sketch->y[corner] +
                      other->at_origin <
                  0);
}

/* Whether a side of either has all of the other outside it. No pattern would predict a branch. */
static inline gboolean
are_apart(const Sketch *a, const Sketch *b)
{
  Halves sides = (sides_outside(a, b, 0) & sides_outside(a, b, 1) & sides_outside(a, b, 2)) |
                 (sides_outside(b, a, 0) & sides_outside(b, a, 1) & sides_outside(b, a, 2));

  return (sides[0] | sides[1]) != 0;
}

static inline double
highest_on(const MienRamp *ramp, const Pane *pane)
{
  double first = mien_ramp_at(ramp, pane->corners[0]);
  double second = mien_ramp_at(ramp, pane->corners[1]);
  double third = mien_ramp_at(ramp, pane->corners[2]);
  double most = MAX(first, second);

  return MAX(most, third);
}

static inline MienRamp
where_nearer(const Pane *rival, const Pane *pane)
{
  return (MienRamp){ rival->depth.per_x - pane->depth.per_x, rival->depth.per_y - pane->depth.per_y,
                     rival->depth.at_origin - pane->depth.at_origin +
                         (rival > pane ? TIE_BREAK : -TIE_BREAK) };
}

/* Keeps the panes that overlap one and are nearer somewhere. Returns how many there are. */
static guint
find_rivals(MienSightWorks *works, const Pane *pane)
{
  guint *rivals = works->rivals;
  guint index = (guint)(pane - works->panes);
  guint found = mien_sieve_find(works->sieve, index, rivals);
  const Sketch sketch = works->sketches[index];
  guint overlapping = 0;
  guint count = 0;

  works->tries += found;
  for (guint i = 0; i < found; i++) {
    guint rival = rivals[overlapping] = rivals[i];

    overlapping += (guint)((rival != index) & !are_apart(&sketch, &works->sketches[rival]));
  }
  for (guint i = 0; i < overlapping; i++) {
    const Pane *rival = &works->panes[rivals[i]];
    MienRamp nearer = where_nearer(rival, pane);

    rivals[count] = rivals[i];
    count += (guint)(highest_on(&nearer, rival) > 0 && highest_on(&nearer, pane) > 0);
  }
  return count;
}

/* A glimpse's shards are the last in the list, so they can grow in place. */
static void
cut_shards(MienSight *sight, MienGlimpse *glimpse, MienCut cut)
{
  MienShard *shards = sight->shards + glimpse->first_shard;

  sight->works->tries += glimpse->shard_count;
  for (guint i = glimpse->shard_count; i-- > 0 && glimpse->shard_count < MOST_SHARDS_A_FACET;)
    glimpse->shard_count +=
        (guint)mien_shard_split(&shards[i], &cut, &shards[glimpse->shard_count]);
}

static MienRamp
as_distance(MienRamp ramp)
{
  double scale = 1 / (fabs(ramp.per_x) + fabs(ramp.per_y));

  return (MienRamp){ ramp.per_x * scale, ramp.per_y * scale, ramp.at_origin * scale };
}

static void
cut_by_rival(MienSight *sight, const Pane *pane, const Pane *rival)
{
  MienGlimpse *glimpse = &sight->glimpses[pane->facet];
  MienRamp nearer = where_nearer(rival, pane);
  MienCorner crossings[2];
  guint crossing_count = 0;
  double leads[3];

  for (guint i = 0; i < 3; i++)
    leads[i] = mien_ramp_at(&nearer, rival->corners[i]);
  if (rival->rims == 0 && (leads[0] > 0) + (leads[1] > 0) + (leads[2] > 0) == 3)
    return;
  for (guint side = 0; side < 3; side++) {
    guint next = side < 2 ? side + 1 : 0;
    MienCorner ends[2] = { rival->corners[side], rival->corners[next] };

    if ((leads[side] > 0) != (leads[next] > 0)) {
      crossings[crossing_count] =
          mien_corner_lerp(ends[0], ends[1], leads[side] / (leads[side] - leads[next]));
      ends[leads[side] > 0] = crossings[crossing_count++];
    }
    if (rival->rims & 1U << side && MAX(leads[side], leads[next]) > 0)
      cut_shards(sight, glimpse, (MienCut){ rival->sides[side], ends[0], ends[1] });
  }
  if (crossing_count == 2)
    cut_shards(sight, glimpse, (MienCut){ as_distance(nearer), crossings[0], crossings[1] });
}

static inline gboolean
hides(const Pane *rival, const Pane *pane, MienCorner point)
{
  MienRamp nearer = where_nearer(rival, pane);
  double least = mien_ramp_at(&nearer, point);

  for (guint side = 0; side < 3; side++) {
    double inwards = mien_ramp_at(&rival->sides[side], point);

    least = MIN(least, inwards);
  }
  return least > -MIEN_ON_THE_LINE;
}

static gboolean
is_hidden(MienSightWorks *works, const Pane *pane, guint rival_count, MienCorner point)
{
  works->tries += rival_count;
  for (guint i = 0; i < rival_count; i++) {
    if (hides(&works->panes[works->rivals[i]], pane, point))
      return TRUE;
  }
  return FALSE;
}

/* Behind a large facet, such as a face's, this saves all the cutting. */
static gboolean
is_under_one(const MienSightWorks *works, const Pane *pane, guint rival_count)
{
  const Sketch *sketch = &works->sketches[pane - works->panes];

  for (guint i = 0; i < rival_count; i++) {
    const Pane *rival = &works->panes[works->rivals[i]];
    const Sketch *other = &works->sketches[works->rivals[i]];
    Halves sides = sides_outside(sketch, other, 0) | sides_outside(sketch, other, 1) |
                   sides_outside(sketch, other, 2);

    if ((sides[0] | sides[1]) == 0 && hides(rival, pane, pane->corners[0]) &&
        hides(rival, pane, pane->corners[1]) && hides(rival, pane, pane->corners[2]))
      return TRUE;
  }
  return FALSE;
}

static void
find_glimpse(MienSight *sight, const Pane *pane)
{
  MienSightWorks *works = sight->works;
  MienGlimpse *glimpse = &sight->glimpses[pane->facet];
  MienShard *shards = &sight->shards[works->shard_count];
  guint rival_count = find_rivals(works, pane);
  guint shown = 0;

  if (rival_count == 0)
    return;
  *glimpse = (MienGlimpse){ TRUE, FALSE, works->shard_count, 0 };
  if (is_under_one(works, pane, rival_count))
    return;
  glimpse->shard_count = 1;
  shards->count = 3;
  memcpy(shards->corners, pane->corners, sizeof pane->corners);
  for (guint i = 0; i < rival_count; i++)
    cut_by_rival(sight, pane, &works->panes[works->rivals[i]]);
  for (guint i = 0; i < glimpse->shard_count; i++) {
    if (!is_hidden(works, pane, rival_count, mien_shard_middle(&shards[i])))
      shards[shown++] = shards[i];
  }
  glimpse->is_whole = shown == glimpse->shard_count;
  glimpse->shard_count = glimpse->is_whole ? 0 : shown;
  works->shard_count += glimpse->shard_count;
}

static gboolean
is_spent(const MienSightWorks *works)
{
  return works->tries > MOST_TRIES || works->shard_count + MOST_SHARDS_A_FACET > works->shard_room;
}

void
mien_sight_look(MienSight *sight, MienBox window)
{
  MienSightWorks *works = sight->works;

  sight->window = window;
  works->pane_count = works->shard_count = works->tries = 0;
  for (guint i = 0; i < sight->shell->facet_count; i++)
    add_pane(sight, i);
  for (guint i = 0; i < works->pane_count; i++) {
    find_rims(sight, &works->panes[i]);
    sketch_pane(&works->panes[i], TOUCHING * (window.right - window.left), &works->sketches[i]);
  }
  mien_sieve_fill(works->sieve, works->boxes, works->pane_count);
  for (const Pane *pane = works->panes; pane < works->panes + works->pane_count; pane++) {
    if (is_spent(works))
      sight->glimpses[pane->facet].is_whole = FALSE;
    else
      find_glimpse(sight, pane);
  }
}
