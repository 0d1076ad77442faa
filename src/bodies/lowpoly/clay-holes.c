/* Tells the open ends that are holes from those that are welded to another end. */
#include "bodies/lowpoly/clay.h"

/* An edge, and how many more rims run along it one way than the other. */
typedef struct {
  guint64 vertices;
  int surplus;
} Edge;

static Edge
rim_edge(const MienClay *clay, const MienRingStack *stack, guint end, guint side)
{
  guint ring = mien_stack_end_ring(stack, end);
  guint64 from = mien_clay_point(clay, stack, ring, side)->vertex;
  guint64 to = mien_clay_point(clay, stack, ring, side + 1)->vertex;
  int way = (from < to) - (from > to);

  return (Edge){ MIN(from, to) << 32 | MAX(from, to),
                 (end == 1) == !stack->is_reversed ? way : -way };
}

static int
compare_edges(gconstpointer a, gconstpointer b)
{
  guint64 first = ((const Edge *)a)->vertices;
  guint64 second = ((const Edge *)b)->vertices;

  return (first > second) - (first < second);
}

static void
merge_equal_edges(GArray *edges)
{
  guint count = 0;

  g_array_sort(edges, compare_edges);
  for (guint i = 0; i < edges->len; i++) {
    Edge edge = g_array_index(edges, Edge, i);

    if (count > 0 && g_array_index(edges, Edge, count - 1).vertices == edge.vertices)
      g_array_index(edges, Edge, count - 1).surplus += edge.surplus;
    else
      g_array_index(edges, Edge, count++) = edge;
  }
  g_array_set_size(edges, count);
}

static void
add_rim(const MienClay *clay, const MienRingStack *stack, guint end, GArray *edges)
{
  for (guint side = 0; side < stack->form->sides && !stack->form->caps[end]; side++) {
    Edge edge = rim_edge(clay, stack, end, side);

    g_array_append_val(edges, edge);
  }
}

static gboolean
is_hole(const MienClay *clay, const MienRingStack *stack, guint end, GArray *edges)
{
  for (guint side = 0; side < stack->form->sides && !stack->form->caps[end]; side++) {
    Edge edge = rim_edge(clay, stack, end, side);
    guint index;

    if (g_array_binary_search(edges, &edge, compare_edges, &index) &&
        g_array_index(edges, Edge, index).surplus != 0)
      return TRUE;
  }
  return FALSE;
}

void
mien_clay_find_holes(MienClay *clay)
{
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));

  for (guint i = 0; i < clay->stacks->len; i++) {
    for (guint end = 0; end < 2; end++)
      add_rim(clay, mien_clay_stack(clay, i), end, edges);
  }
  merge_equal_edges(edges);
  for (guint i = 0; i < clay->stacks->len; i++) {
    MienRingStack *stack = mien_clay_stack(clay, i);

    for (guint end = 0; end < 2; end++)
      stack->needs_lid[end] = is_hole(clay, stack, end, edges);
  }
}
