#include "compose/footprint.h"

#include "raster/mesh-outline.h"

/* A gap round anything fainter would look like a gap round nothing. */
#define FAINTEST 0.05
/* As a share of the scene's height. */
#define TOLERANCE 0.002

typedef void (*InkFunc)(MienPathView path, const MienStyle *style, gpointer data);

static void
visit_outline(const MienScene *scene, const MienNode *meshes, InkFunc visit, gpointer data)
{
  g_autoptr(MienPath) outline = mien_path_new();

  mien_mesh_outline_add(outline, scene, meshes);
  if (mien_path_view(outline).length > 0)
    visit(mien_path_view(outline), &(MienStyle){ .opacity = 1, .filled = TRUE }, data);
}

static void
visit_ink(MienNodeRange range, double opacity, InkFunc visit, gpointer data)
{
  MienNodeRange children;
  const MienNode *node;

  while ((node = mien_node_range_next(&range, &children))) {
    if (node->kind == MIEN_NODE_GROUP)
      visit_ink(children, opacity * node->style.opacity, visit, data);
    else if (node->kind == MIEN_NODE_PATH && opacity * node->style.opacity >= FAINTEST)
      visit(mien_scene_path(range.scene, node), &node->style, data);
    else if (node->kind == MIEN_NODE_MESHES && opacity * node->style.opacity >= FAINTEST)
      visit_outline(range.scene, node, visit, data);
  }
}

typedef struct {
  MienScene *scene;
  double shift, gap;
  MienBox within; /* in the subject's own space */
} Cut;

/* Strokes only the stretches of an edge that come near enough to cut anything. */
static void
erase_along(const Cut *cut, MienPathView subpath, MienStyle stroke)
{
  MienMatrix matrix = mien_matrix_move(MIEN_IDENTITY, cut->shift, 0);
  MienPath *stretches = mien_scene_scratch(cut->scene);
  gboolean was_near = FALSE;

  for (guint i = 1; i < subpath.length; i++) {
    const MienSegment *segment = &subpath.segments[i];
    MienBox box = mien_path_loose_bounds((MienPathView){ segment, 1 });

    mien_box_add(&box, segment[-1].to, 0);

    gboolean counts = mien_box_meets(mien_box_grow(box, stroke.pen / 2), cut->within);
    if (counts && !was_near)
      mien_path_move_to(stretches, segment[-1].to);
    if (counts && segment->verb == MIEN_VERB_CURVE)
      mien_path_curve_to(stretches, segment->first_handle, segment->second_handle, segment->to);
    else if (counts)
      mien_path_line_to(stretches, segment->to);
    was_near = counts;
  }
  mien_scene_erase(cut->scene, mien_path_view(stretches), &matrix, stroke);
}

/* Each subpath is filled by itself, so that none makes a hole in another. */
static void
erase_ink(MienPathView path, const MienStyle *style, gpointer data)
{
  const Cut *cut = data;
  MienMatrix matrix = mien_matrix_move(MIEN_IDENTITY, cut->shift, 0);
  MienPathView subpath;

  while (mien_path_next_subpath(&path, &subpath)) {
    gboolean is_solid =
        style->filled || subpath.segments[subpath.length - 1].verb == MIEN_VERB_CLOSE;

    if (is_solid && mien_box_meets(mien_path_loose_bounds(subpath), cut->within))
      mien_scene_erase(cut->scene, subpath, &matrix, mien_style_fill(style->paint, 1));
    erase_along(cut, subpath, mien_style_stroke(style->paint, 1, style->pen + 2 * cut->gap));
  }
}

void
mien_footprint_erase(MienScene *scene, const MienScene *subject, double shift, double gap,
                     MienBox within)
{
  within.left -= shift;
  within.right -= shift;
  visit_ink(mien_scene_nodes(subject), 1, erase_ink, &(Cut){ scene, shift, gap, within });
}

static GArray *
flatten(MienPathView subpath, double tolerance)
{
  GArray *points = g_array_new(FALSE, FALSE, sizeof(MienPoint));

  mien_path_flatten(subpath, tolerance, points);
  return points;
}

typedef struct {
  double top, bottom, tolerance;
  MienBox box;
} Band;

static void
add_to_band(MienPathView path, const MienStyle *style, gpointer data)
{
  Band *band = data;
  double radius = style->pen / 2;
  MienPathView subpath;

  while (mien_path_next_subpath(&path, &subpath)) {
    g_autoptr(GArray) points = flatten(subpath, band->tolerance);

    for (guint i = 1; i < points->len; i++) {
      MienPoint from = g_array_index(points, MienPoint, i - 1);
      MienPoint to = g_array_index(points, MienPoint, i);

      if (MAX(from.y, to.y) + radius < band->top || MIN(from.y, to.y) - radius > band->bottom)
        continue;
      mien_box_add(&band->box, from, radius);
      mien_box_add(&band->box, to, radius);
    }
  }
}

MienBox
mien_footprint_between(const MienScene *subject, double top, double bottom)
{
  Band band = { top, bottom, TOLERANCE * mien_scene_height(subject), MIEN_BOX_EMPTY };

  visit_ink(mien_scene_nodes(subject), 1, add_to_band, &band);
  return band.box;
}

static double
area(MienBox box)
{
  return (box.right - box.left) * (box.bottom - box.top);
}

static void
keep_largest(MienPathView path, const MienStyle *style, gpointer data)
{
  MienBox *largest = data;
  MienBox box = mien_path_loose_bounds(path);

  if (area(box) > area(*largest))
    *largest = box;
}

MienBox
mien_footprint_largest(const MienScene *subject)
{
  MienBox largest = { 0 };

  visit_ink(mien_scene_nodes(subject), 1, keep_largest, &largest);
  return largest;
}
