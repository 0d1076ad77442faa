/* Merges points that lie together, in linear time.
 *
 * A point joins the nearest vertex in reach, or else becomes one. So vertices are never in reach of
 * each other, and a cell of the grid holds a bounded number. The hash has a random key, so that no
 * file can crowd a bucket; the result does not depend on it. */
#include "bodies/lowpoly/clay.h"

#define REACH 0.002
/* Smaller cells would mean more lookups, and larger ones more vertices in each. */
#define CELL (4 * REACH)

typedef struct {
  gint64 x, y, z;
} Cell;

typedef struct {
  MienVector position;
  guint group;
  double least;
  guint nearest;
} Search;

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

static Cell
find_cell(MienVector position, double shift)
{
  return (Cell){ (gint64)floor((position.x + shift) / CELL),
                 (gint64)floor((position.y + shift) / CELL),
                 (gint64)floor((position.z + shift) / CELL) };
}

static guint *
find_bucket(const Grid *grid, Cell cell, guint group)
{
  guint64 hash = stir(stir(stir(stir(grid->key, group), cell.x), cell.y), cell.z);

  return &grid->buckets[stir(hash, 0) >> (64 - grid->bits)];
}

static void
search_cell(const Grid *grid, Cell cell, Search *search)
{
  for (guint number = *find_bucket(grid, cell, search->group); number;
       number = grid->links[number - 1].next) {
    double distance = mien_vector_distance(
        search->position, g_array_index(grid->vertices, MienSkinVertex, number - 1).position);

    if (grid->links[number - 1].group == search->group &&
        (distance < search->least || (distance == search->least && number < search->nearest))) {
      search->least = distance;
      search->nearest = number;
    }
  }
}

/* Returns the vertex plus one, or 0. */
static guint
find_nearest(const Grid *grid, MienVector position, guint group)
{
  Search search = { position, group, REACH, 0 };
  Cell low = find_cell(position, -REACH);
  Cell high = find_cell(position, REACH);

  for (gint64 x = low.x; x <= high.x; x++) {
    for (gint64 y = low.y; y <= high.y; y++) {
      for (gint64 z = low.z; z <= high.z; z++)
        search_cell(grid, (Cell){ x, y, z }, &search);
    }
  }
  return search.nearest;
}

static guint
weld_point(Grid *grid, MienVector position, guint group)
{
  guint number = find_nearest(grid, position, group);

  if (!number) {
    MienSkinVertex vertex = { .position = position };
    guint *bucket = find_bucket(grid, find_cell(position, 0), group);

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
