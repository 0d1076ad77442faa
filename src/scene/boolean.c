/* Every contour is flattened, and split at its crossings into arcs. An arc is part of the outline
 * if the region lies on just one side of it. Those arcs are linked, and written as parts of the
 * curves that they came from. */
#include "scene/boolean.h"

#include <stdlib.h>
#include <string.h>

#include "scene/curve.h"

/* Each vertex is moved by up to this share of the tolerance, the same on every run. Then no edges
 * coincide, and none passes through a vertex. Near a spike, crossings lie only its square apart, so
 * it cannot be much less. */
#define JITTER 0.03
#define MOST_STEPS 256

/* These keep one outline to about a twentieth of a second. */
#define MOST_VERTICES 60000
#define MOST_NODES 50000
#define MOST_TESTS 20000000
#define TESTS_AN_EDGE 4 /* which costs as much as that many of a box */

typedef struct {
  double x, y;
} Vertex;

/* A segment, as edges of even steps. An edge has the index of its first vertex. */
typedef struct {
  MienCurve curve;
  MienBox box;
  guint first_edge, end_edge;
  guint winding; /* the index of the winding number that it counts in */
} Span;

typedef struct {
  MienBox box;
  guint first_span, end_span;
} Contour;

/* A crossing as one of its two contours meets it, or a contour's start. An arc begins at each. */
typedef struct {
  guint span, edge;
  double along; /* the edge, from 0 to 1 */
  guint id, twin;
  guint winding; /* which changes here by `change` */
  int change;
  guint previous, next;
  int way; /* that the outline takes along the arc: 1, -1, or 0 for none */
} Node;

typedef struct {
  const MienRegion *region;
  GArray *vertices, *spans, *contours, *nodes;
  int *windings; /* of each operand's fill, and then of its stroke */
  guint64 random;
  gsize tests;
  MienRegionFacts facts;
} Graph;

#define VERTEX(graph, index) (&g_array_index((graph)->vertices, Vertex, index))
#define SPAN(graph, index) (&g_array_index((graph)->spans, Span, index))
#define CONTOUR(graph, index) (&g_array_index((graph)->contours, Contour, index))
#define NODE(graph, index) (&g_array_index((graph)->nodes, Node, index))

static gboolean
is_within_limits(const Graph *graph)
{
  return graph->vertices->len <= MOST_VERTICES && graph->nodes->len <= MOST_NODES &&
         graph->tests <= MOST_TESTS;
}

/* Flattening */

static inline Vertex
jitter(Graph *graph, MienPoint point)
{
  double unit = graph->region->tolerance * (JITTER / G_MAXINT32);

  /* Marsaglia's xorshift. */
  graph->random ^= graph->random << 13;
  graph->random ^= graph->random >> 7;
  graph->random ^= graph->random << 17;
  return (Vertex){ point.x + unit * (gint32)graph->random,
                   point.y + unit * (gint32)(graph->random >> 32) };
}

static inline MienBox
edge_box(const Vertex *edge)
{
  return (MienBox){ MIN(edge[0].x, edge[1].x), MIN(edge[0].y, edge[1].y), MAX(edge[0].x, edge[1].x),
                    MAX(edge[0].y, edge[1].y) };
}

static void
add_span(Graph *graph, MienCurve curve, guint winding)
{
  gboolean is_line = mien_curve_is_line(&curve);

  if (is_line && mien_point_equal(curve.from, curve.to))
    return;

  double steps = is_line ? 1 : mien_curve_count_steps(&curve, graph->region->tolerance);
  guint count = (guint)mien_clamp(steps, 1, MOST_STEPS);
  guint first = graph->vertices->len - 1;
  Span span = { curve, MIEN_BOX_EMPTY, first, first + count, winding };

  g_array_set_size(graph->vertices, span.end_edge + 1);
  for (guint i = 1; i < count; i++)
    *VERTEX(graph, first + i) = jitter(graph, mien_curve_at(&curve, (float)i / (float)count));
  *VERTEX(graph, span.end_edge) = jitter(graph, curve.to);
  g_array_append_val(graph->spans, span);
}

static void
measure_contour(const Graph *graph, Contour *contour)
{
  for (guint i = contour->first_span; i < contour->end_span; i++) {
    Span *span = SPAN(graph, i);
    MienBox box = MIEN_BOX_EMPTY;

    for (const Vertex *at = VERTEX(graph, span->first_edge); at <= VERTEX(graph, span->end_edge);
         at++)
      box = mien_box_union(box, (MienBox){ at->x, at->y, at->x, at->y });
    span->box = box;
    contour->box = mien_box_union(contour->box, box);
  }
}

static void
add_contour(Graph *graph, MienPathView subpath, guint winding)
{
  MienPoint start = subpath.segments[0].to;
  MienPoint end = subpath.segments[subpath.length - 1].to;
  Vertex first = jitter(graph, start);
  Contour contour = { MIEN_BOX_EMPTY, graph->spans->len, 0 };
  Node node = { .span = contour.first_span, .edge = graph->vertices->len };

  g_array_append_val(graph->vertices, first);
  for (guint i = 1; i < subpath.length && is_within_limits(graph); i++)
    add_span(graph, mien_segment_curve(&subpath.segments[i]), winding);
  add_span(graph, (MienCurve){ end, end, start, start }, winding);
  *VERTEX(graph, graph->vertices->len - 1) = first;

  /* Fewer than three edges enclose nothing. */
  if (graph->vertices->len - node.edge <= 3) {
    g_array_set_size(graph->spans, contour.first_span);
    return;
  }
  contour.end_span = graph->spans->len;
  measure_contour(graph, &contour);
  node.id = node.twin = graph->nodes->len;
  g_array_append_val(graph->contours, contour);
  g_array_append_val(graph->nodes, node);
}

static void
add_contours(Graph *graph, MienPathView path, guint winding)
{
  MienPathView subpath;

  while (mien_path_next_subpath(&path, &subpath))
    add_contour(graph, subpath, winding);
}

static gboolean
add_operands(Graph *graph)
{
  g_autoptr(MienPath) stroke = mien_path_new();

  for (guint i = 0; i < graph->region->count && is_within_limits(graph); i++) {
    const MienOperand *operand = &graph->region->operands[i];

    if (operand->style.filled)
      add_contours(graph, operand->path, 2 * i);
    if (operand->style.pen > 0) {
      mien_path_clear(stroke);
      mien_path_add_stroke(stroke, operand->path, operand->style.pen,
                           operand->style.filled && !operand->style.is_even_odd,
                           graph->region->tolerance);
      add_contours(graph, mien_path_view(stroke), 2 * i + 1);
    }
  }
  return is_within_limits(graph);
}

/* Crossings */

/* Positive on the right of an edge, where the winding number is one more than on its left. */
static inline double
side_of(const Vertex *edge, Vertex point)
{
  return (edge[1].x - edge[0].x) * (point.y - edge[0].y) -
         (edge[1].y - edge[0].y) * (point.x - edge[0].x);
}

static void
cross_edges(Graph *graph, const Span *a, guint i, const Span *b, guint j)
{
  const Vertex *first = VERTEX(graph, i);
  const Vertex *second = VERTEX(graph, j);
  double a_from = side_of(second, first[0]);
  double a_to = side_of(second, first[1]);

  /* Neighbors share a vertex, whose side is 0. */
  if (a_from * a_to >= 0)
    return;

  double b_from = side_of(first, second[0]);
  double b_to = side_of(first, second[1]);
  if (b_from * b_to >= 0)
    return;

  guint id = graph->nodes->len;
  int change = a_to > 0 ? 1 : -1;
  Node twins[] = {
    { (guint)(a - SPAN(graph, 0)), i, a_from / (a_from - a_to), id, id + 1, b->winding,
      .change = change },
    { (guint)(b - SPAN(graph, 0)), j, b_from / (b_from - b_to), id + 1, id, a->winding,
      .change = -change },
  };
  g_array_append_vals(graph->nodes, twins, G_N_ELEMENTS(twins));
}

static void
cross_spans(Graph *graph, const Span *a, const Span *b)
{
  graph->tests += TESTS_AN_EDGE * (gsize)(a->end_edge - a->first_edge);
  for (guint i = a->first_edge; i < a->end_edge; i++) {
    if (!mien_box_meets(edge_box(VERTEX(graph, i)), b->box))
      continue;
    graph->tests += TESTS_AN_EDGE * (gsize)(b->end_edge - b->first_edge);
    for (guint j = a == b ? i + 2 : b->first_edge; j < b->end_edge; j++)
      cross_edges(graph, a, i, b, j);
  }
}

/* Whether a curve keeps going one way, and gets farther than some distance. */
static inline gboolean
advances(const MienCurve *curve, MienPoint way, double least)
{
  const MienPoint points[] = { curve->from, curve->first_handle, curve->second_handle, curve->to };
  float gains[3];

  for (int i = 0; i < 3; i++)
    gains[i] = (points[i + 1].x - points[i].x) * way.x + (points[i + 1].y - points[i].y) * way.y;
  return gains[0] >= 0 && gains[1] >= 0 && gains[2] >= 0 &&
         gains[0] + gains[1] + gains[2] > least * (fabsf(way.x) + fabsf(way.y));
}

/* A span's box always meets its own and its neighbors', but seldom does it cross them. */
static inline gboolean
may_cross(const Graph *graph, const Span *a, const Span *b)
{
  const Span *first = MIN(a, b);
  const Span *second = MAX(a, b);

  if (first != second && first->end_edge != second->first_edge)
    return mien_box_meets(a->box, b->box);

  MienPoint way = { second->curve.to.x - first->curve.from.x,
                    second->curve.to.y - first->curve.from.y };
  double least = graph->region->tolerance / 4;
  return !advances(&first->curve, way, least) ||
         (first != second && !advances(&second->curve, way, least));
}

static int
compare_spans(const void *a, const void *b)
{
  double first = (*(const Span *const *)a)->box.left;
  double second = (*(const Span *const *)b)->box.left;

  return (first > second) - (first < second);
}

static gboolean
find_crossings(Graph *graph)
{
  guint count = graph->spans->len;
  g_autofree const Span **sorted = g_new(const Span *, count + 1);

  for (guint i = 0; i < count; i++)
    sorted[i] = SPAN(graph, i);
  qsort(sorted, count, sizeof(const Span *), compare_spans);
  for (guint i = 0; i < count && is_within_limits(graph); i++) {
    const Span *span = sorted[i];
    guint j = i + 1;

    if (span->end_edge - span->first_edge > 2 && may_cross(graph, span, span))
      cross_spans(graph, span, span);
    for (; j < count && sorted[j]->box.left <= span->box.right; j++) {
      if (may_cross(graph, span, sorted[j]))
        cross_spans(graph, span, sorted[j]);
    }
    graph->tests += j - i;
  }
  return is_within_limits(graph);
}

static int
compare_nodes(gconstpointer a, gconstpointer b)
{
  const Node *first = a;
  const Node *second = b;

  if (first->edge != second->edge)
    return first->edge < second->edge ? -1 : 1;
  return (first->along > second->along) - (first->along < second->along);
}

/* Puts the nodes in the order in which their contours pass them. */
static void
sort_nodes(const Graph *graph)
{
  guint count = graph->nodes->len;
  g_autofree guint *places = g_new(guint, count);

  g_array_sort(graph->nodes, compare_nodes);
  for (guint i = 0; i < count; i++)
    places[NODE(graph, i)->id] = i;
  for (guint i = 0; i < count; i++)
    NODE(graph, i)->twin = places[NODE(graph, i)->twin];
}

/* Sides */

static gboolean
spans_ray(MienBox box, Vertex from)
{
  return box.top <= from.y && from.y < box.bottom && from.x <= box.right;
}

/* Sets the winding numbers to those on the left of an edge's middle, by a ray along x. */
static void
count_windings(Graph *graph, const Span *own, guint own_edge)
{
  const Vertex *ends = VERTEX(graph, own_edge);
  Vertex middle = { (ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2 };

  memset(graph->windings, 0, 2 * sizeof(int) * graph->region->count);
  graph->windings[own->winding] = ends[1].y < ends[0].y ? -1 : 0;
  graph->tests += graph->contours->len;
  for (guint i = 0; i < graph->contours->len; i++) {
    const Contour *contour = CONTOUR(graph, i);

    if (!spans_ray(contour->box, middle) || middle.x < contour->box.left)
      continue;
    graph->tests += contour->end_span - contour->first_span;
    for (const Span *span = SPAN(graph, contour->first_span); span < SPAN(graph, contour->end_span);
         span++) {
      for (guint j = span->first_edge; spans_ray(span->box, middle) && j < span->end_edge; j++) {
        const Vertex *edge = VERTEX(graph, j);
        int way = (edge[1].y > middle.y) - (edge[0].y > middle.y);

        if (way != 0 && j != own_edge && way * side_of(edge, middle) > 0)
          graph->windings[span->winding] += way;
      }
    }
  }
}

/* Whether the place that has the current winding numbers is in the region. */
static gboolean
is_inside(Graph *graph)
{
  const MienRegion *region = graph->region;
  const int *windings = graph->windings;
  float coverage = 0;

  for (guint i = 0; i < region->count; i++, windings += 2) {
    const MienOperand *operand = &region->operands[i];

    if ((operand->style.is_even_odd ? windings[0] % 2 : windings[0]) == 0 && windings[1] == 0)
      continue;
    graph->facts.is_cut |= operand->erases && coverage > 0;
    coverage += ((float)!operand->erases - coverage) * operand->style.opacity;
  }
  graph->tests += region->count;

  int steps = (int)(coverage * (2 * MIEN_FULL_COVERAGE) + 1) / 2;
  graph->facts.coverages |= (guint64)1 << steps;
  return region->least <= steps && steps <= region->most;
}

/* Takes the nodes of one contour. */
static void
choose_arcs(Graph *graph, guint first, guint end)
{
  const Node *start = NODE(graph, first);
  const Span *span = SPAN(graph, start->span);

  count_windings(graph, span, start->edge);
  for (const Node *node = start;
       node < NODE(graph, end) && node->edge == start->edge && node->along < 0.5; node++)
    graph->windings[node->winding] -= node->change;

  for (guint i = first; i < end && is_within_limits(graph); i++) {
    Node *node = NODE(graph, i);

    node->previous = (i > first ? i : end) - 1;
    node->next = i + 1 < end ? i + 1 : first;
    graph->windings[node->winding] += node->change;
    node->way = -is_inside(graph);
    graph->windings[span->winding]++;
    node->way += is_inside(graph);
    graph->windings[span->winding]--;
  }
}

static gboolean
choose_all_arcs(Graph *graph)
{
  guint end = 0;

  sort_nodes(graph);
  for (guint i = 0; i < graph->contours->len && is_within_limits(graph); i++) {
    guint first = end;

    while (end < graph->nodes->len && NODE(graph, end)->span < CONTOUR(graph, i)->end_span)
      end++;
    choose_arcs(graph, first, end);
  }
  return is_within_limits(graph);
}

/* The outline */

/* Part of a span, between two numbers of edges from its start. It may run backwards. */
typedef struct {
  const Span *span;
  double from, to;
} Run;

static void
add_run(GArray *runs, Run run)
{
  Run *last = runs->len > 0 ? &g_array_index(runs, Run, runs->len - 1) : NULL;

  if (last && last->span == run.span && last->to == run.from)
    last->to = run.to;
  else
    g_array_append_val(runs, run);
}

/* The last arc of a contour ends where the span before the next contour's does. */
static guint
last_span_of(const Graph *graph, const Node *arc)
{
  guint after = (guint)(arc - NODE(graph, 0)) + 1;

  if (arc->next == after)
    return arc[1].span;
  return (after < graph->nodes->len ? arc[1].span : graph->spans->len) - 1;
}

static void
add_arc(const Graph *graph, const Node *arc, GArray *runs)
{
  const Node *end = NODE(graph, arc->next);
  guint last = last_span_of(graph, arc);

  for (guint i = 0; i <= last - arc->span; i++) {
    guint index = arc->way > 0 ? arc->span + i : last - i;
    const Span *span = SPAN(graph, index);
    double from = index == arc->span ? arc->edge - span->first_edge + arc->along : 0;
    double to = index == last && end > arc ? end->edge - span->first_edge + end->along
                                           : span->end_edge - span->first_edge;

    add_run(runs, arc->way > 0 ? (Run){ span, from, to } : (Run){ span, to, from });
  }
}

/* An arc of the outline that leaves a node along its own contour, or NULL. */
static Node *
find_exit(const Graph *graph, Node *node)
{
  Node *before = NODE(graph, node->previous);

  if (node->way > 0)
    return node;
  return before->way < 0 ? before : NULL;
}

/* Takes arcs off the graph until none follows. Returns whether they close, which only crossings too
 * near to put in order can prevent. */
static gboolean
link_arcs(const Graph *graph, Node *arc, GArray *runs)
{
  const Node *start = arc->way > 0 ? arc : NODE(graph, arc->next);
  Node *reached;

  do {
    reached = arc->way > 0 ? NODE(graph, arc->next) : arc;
    add_arc(graph, arc, runs);
    arc->way = 0;
    arc = find_exit(graph, reached);
    if (!arc)
      arc = find_exit(graph, NODE(graph, reached->twin));
  } while (arc);
  return reached == start || NODE(graph, reached->twin) == start;
}

static Vertex
vertex_along(const Graph *graph, const Span *span, double edges)
{
  guint whole = MIN((guint)edges, span->end_edge - span->first_edge - 1);
  const Vertex *edge = VERTEX(graph, span->first_edge + whole);

  return (Vertex){ mien_lerp(edge[0].x, edge[1].x, edges - whole),
                   mien_lerp(edge[0].y, edge[1].y, edges - whole) };
}

/* Edges that coincided before the jitter leave slivers between them. */
static gboolean
is_sliver(const Graph *graph, const GArray *runs)
{
  const Run *first = &g_array_index(runs, Run, 0);
  Vertex edge[] = { vertex_along(graph, first->span, first->from), { 0, 0 } };
  double tolerance = graph->region->tolerance;
  double area = 0;
  double length = 0;

  edge[1] = edge[0];
  for (const Run *run = first; run < first + runs->len; run++) {
    for (double at = run->from; at != run->to;) {
      at = run->to > at ? MIN((int)at + 1, run->to) : MAX(ceil(at) - 1, run->to);

      Vertex next = vertex_along(graph, run->span, at);
      area += side_of(edge, next) / 2;
      length += fabs(next.x - edge[1].x) + fabs(next.y - edge[1].y);
      edge[1] = next;
    }
  }
  return fabs(area) < tolerance * (tolerance + length / 16);
}

static MienCurve
curve_of(const Run *run)
{
  const MienCurve *whole = &run->span->curve;
  double count = run->span->end_edge - run->span->first_edge;

  if (!mien_curve_is_line(whole))
    return mien_curve_part(whole, (float)(run->from / count), (float)(run->to / count));

  MienPoint from = mien_point_lerp(whole->from, whole->to, run->from);
  MienPoint to = mien_point_lerp(whole->from, whole->to, run->to);
  return (MienCurve){ from, from, to, to };
}

static void
write_runs(const GArray *runs, double tolerance, MienPath *path)
{
  for (guint i = 0; i < runs->len; i++) {
    MienCurve curve = curve_of(&g_array_index(runs, Run, i));

    if (i == 0)
      mien_path_move_to(path, curve.from);
    if (!mien_curve_is_line(&curve) && mien_curve_count_steps(&curve, tolerance / 2) > 1)
      mien_path_curve_to(path, curve.first_handle, curve.second_handle, curve.to);
    else if (i + 1 < runs->len &&
             mien_point_distance(mien_path_current_point(path), curve.to) > tolerance)
      mien_path_line_to(path, curve.to);
  }
  mien_path_close(path);
}

static gboolean
write_outline(const Graph *graph, MienPath *path)
{
  g_autoptr(GArray) runs = g_array_sized_new(FALSE, FALSE, sizeof(Run), 32);

  for (guint i = 0; i < graph->nodes->len; i++) {
    if (NODE(graph, i)->way == 0)
      continue;
    g_array_set_size(runs, 0);
    if (!link_arcs(graph, NODE(graph, i), runs))
      return FALSE;
    if (NODE(graph, i)->next == i || !is_sliver(graph, runs))
      write_runs(runs, graph->region->tolerance, path);
  }
  return TRUE;
}

MienPath *
mien_region_outline(const MienRegion *region, MienRegionFacts *facts)
{
  g_autoptr(GArray) vertices = g_array_sized_new(FALSE, FALSE, sizeof(Vertex), 512);
  g_autoptr(GArray) spans = g_array_sized_new(FALSE, FALSE, sizeof(Span), 64);
  g_autoptr(GArray) contours = g_array_sized_new(FALSE, FALSE, sizeof(Contour), 16);
  g_autoptr(GArray) nodes = g_array_sized_new(FALSE, FALSE, sizeof(Node), 16);
  g_autofree int *windings = g_new(int, 2 * (gsize)region->count);
  Graph graph = {
    region, vertices, spans, contours, nodes, windings, .random = 0x9e3779b97f4a7c15
  };
  g_autoptr(MienPath) outline = mien_path_new();

  if (!add_operands(&graph) || !find_crossings(&graph) || !choose_all_arcs(&graph) ||
      !write_outline(&graph, outline))
    return NULL;
  *facts = graph.facts;
  return g_steal_pointer(&outline);
}
