/* Gives each wall and cap an island of the texture, all at one scale, packed in rows. */
#include "bodies/lowpoly/clay.h"

#define MARGIN 0.02
#define LEAST_SIZE 0.001
#define SEARCH_ROUNDS 16

double
mien_clay_measure_band(const MienClay *clay, const MienRingStack *stack, guint ring)
{
  double sum = 0;

  for (guint i = 0; i < stack->form->sides; i++)
    sum += mien_vector_distance(mien_clay_point(clay, stack, ring, i)->position,
                                mien_clay_point(clay, stack, ring + 1, i)->position);
  return MAX(sum / stack->form->sides, LEAST_SIZE);
}

static double
measure_girth(const MienClay *clay, const MienRingStack *stack, guint ring)
{
  double sum = 0;

  for (guint i = 0; i < stack->form->sides; i++)
    sum += mien_vector_distance(mien_clay_point(clay, stack, ring, i)->position,
                                mien_clay_point(clay, stack, ring, i + 1)->position);
  return MAX(sum, LEAST_SIZE);
}

static void
add_islands(const MienClay *clay, MienRingStack *stack, GPtrArray *islands)
{
  for (guint ring = 0; ring < stack->ring_count; ring++) {
    stack->wall.width += measure_girth(clay, stack, ring) / stack->ring_count;
    if (ring > 0)
      stack->wall.height += mien_clay_measure_band(clay, stack, ring - 1);
  }
  g_ptr_array_add(islands, &stack->wall);

  for (guint end = 0; end < 2; end++) {
    double diameter = measure_girth(clay, stack, mien_stack_end_ring(stack, end)) / G_PI;

    stack->ends[end] = (MienIsland){ 0, 0, diameter, diameter };
    if (stack->form->caps[end] || stack->needs_lid[end])
      g_ptr_array_add(islands, &stack->ends[end]);
  }
}

static int
compare_heights(gconstpointer a, gconstpointer b)
{
  double first = (*(MienIsland *const *)a)->height;
  double second = (*(MienIsland *const *)b)->height;

  return (first < second) - (first > second);
}

/* Returns whether they fit in the unit square. */
static gboolean
lay_out(const GPtrArray *islands, double scale, double margin)
{
  double left = margin / 2;
  double top = margin / 2;
  double bottom = 0;

  for (guint i = 0; i < islands->len; i++) {
    MienIsland *island = islands->pdata[i];

    if (left + island->width * scale + margin / 2 > 1) {
      left = margin / 2;
      top = bottom + margin;
    }
    island->left = left;
    island->top = top;
    left += island->width * scale + margin;
    bottom = MAX(bottom, top + island->height * scale);
  }
  return bottom + margin / 2 <= 1;
}

static double
find_scale(const GPtrArray *islands, double margin)
{
  double longest = 0;

  for (guint i = 0; i < islands->len; i++) {
    const MienIsland *island = islands->pdata[i];

    longest = MAX(longest, MAX(island->width, island->height));
  }

  double low = 0;
  double high = (1 - margin) / longest;
  for (guint round = 0; round < SEARCH_ROUNDS; round++) {
    double middle = (low + high) / 2;

    if (lay_out(islands, middle, margin))
      low = middle;
    else
      high = middle;
  }
  return low;
}

void
mien_clay_unwrap(MienClay *clay)
{
  g_autoptr(GPtrArray) islands = g_ptr_array_new();

  for (guint i = 0; i < clay->stacks->len; i++)
    add_islands(clay, mien_clay_stack(clay, i), islands);
  g_ptr_array_sort(islands, compare_heights);

  /* With very many islands, full margins would leave no room. */
  double margin = MIN(MARGIN, 0.25 / sqrt(islands->len));
  double scale = find_scale(islands, margin);
  lay_out(islands, scale, margin);
  for (guint i = 0; i < islands->len; i++) {
    MienIsland *island = islands->pdata[i];

    island->width *= scale;
    island->height *= scale;
  }
}
