/* Merges points that lie together, in linear time.
 *
 * A point joins the nearest vertex in reach, or else becomes one. So vertices are never in reach of
 * each other, and a cell of the grid holds only a few. The hash has a random key, so that no file
 * can crowd a bucket; the result does not depend on it. */
#include "lowpoly/clay.h"

#define REACH 0.002
/* A point's reach then touches at most two cells along an axis. */
#define CELL (2 * REACH)

typedef struct {
  guint next;  /* in the bucket, plus one */
  guint group; /* only vertices of one group are welded */
} Link;

typedef struct {
  GArray *vertices;
  Link *links;
  guint *buckets; /* the first vertex of each, plus one */
  guint bits;
  guint64 key;
} Grid;

static guint64
stir(guint64 hash, gint64 value)
{
  hash = (hash ^ (guint64)value) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return hash ^ (hash >> 29);
}

static guint *
find_bucket(const Grid *grid, MienVector position, guint group)
{
  guint64 hash = stir(grid->key, group);

  hash = stir(hash, (gint64)floor(position.x / CELL));
  hash = stir(hash, (gint64)floor(position.y / CELL));
  hash = stir(hash, (gint64)floor(position.z / CELL));
  return &grid->buckets[stir(hash, 0) >> (64 - grid->bits)];
}

/* Returns the vertex plus one, or 0. */
static guint
find_nearest(const Grid *grid, MienVector position, guint group)
{
  double least = REACH;
  guint nearest = 0;

  for (guint corner = 0; corner < 8; corner++) {
    MienVector away = { corner & 1 ? REACH : -REACH, corner & 2 ? REACH : -REACH,
                        corner & 4 ? REACH : -REACH };

    for (guint number = *find_bucket(grid, mien_vector_add(position, away), group); number;
         number = grid->links[number - 1].next) {
      double distance = mien_vector_distance(
          position, g_array_index(grid->vertices, MienSkinVertex, number - 1).position);

      if (grid->links[number - 1].group == group &&
          (distance < least || (distance == least && number < nearest))) {
        least = distance;
        nearest = number;
      }
    }
  }
  return nearest;
}

static guint
weld_point(Grid *grid, MienVector position, guint group)
{
  guint number = find_nearest(grid, position, group);

  if (!number) {
    MienSkinVertex vertex = { .position = position };
    guint *bucket = find_bucket(grid, position, group);

    grid->links[grid->vertices->len] = (Link){ *bucket, group };
    g_array_append_val(grid->vertices, vertex);
    number = *bucket = grid->vertices->len;
  }
  return number - 1;
}

void
mien_clay_weld(MienClay *clay)
{
  guint bits = g_bit_storage(clay->points->len) + 1;
  g_autofree Link *links = g_new0(Link, clay->points->len);
  g_autofree guint *buckets = g_new0(guint, (gsize)1 << bits);
  g_autoptr(GRand) random = g_rand_new();
  Grid grid = { clay->sculpture->vertices, links, buckets, bits, g_rand_int(random) };

  grid.key = grid.key << 32 | g_rand_int(random);
  for (guint i = 0; i < clay->points->len; i++) {
    MienRingPoint *point = &g_array_index(clay->points, MienRingPoint, i);
    gboolean is_rigid = mien_clay_stack(clay, point->stack)->form->is_rigid;

    point->vertex = weld_point(&grid, point->position, is_rigid ? point->stack + 1 : 0);
  }
}
