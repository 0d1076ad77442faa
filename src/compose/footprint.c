#include "compose/footprint.h"

#include "raster/mesh-sink.h"

/* Anything fainter cannot be seen, so it gets no gap. */
#define FAINTEST 0.05
/* As a share of the scene's height. */
#define TOLERANCE 0.002
/* Meshes are traced in a picture of this side, to a tolerance in its pixels. */
#define TRACED_SIDE 128
#define TRACED_TOLERANCE 0.6
#define TRACED_ALPHA 48

typedef void (*InkFunc)(MienPathView path, const MienStyle *style, gpointer data);

/* Gives each path that shows, and an outline for meshes, to a function. */
typedef struct {
  InkFunc visit;
  gpointer data;
  double opacity; /* of the groups round it */
} Visitor;

static void walk(MienNodeRange range, Visitor visitor);

static void
visit_path(gpointer data, MienPathView path, const MienStyle *style)
{
  const Visitor *visitor = data;

  if (path.length > 0 && visitor->opacity * style->opacity >= FAINTEST)
    visitor->visit(path, style, visitor->data);
}

static void
visit_meshes(gpointer visitor, const MienMeshes *meshes)
{
  MienBox clip = meshes->clip;
  double scale = TRACED_SIDE / fmax(fmax(clip.right - clip.left, clip.bottom - clip.top), 1);
  MienMeshView view = mien_mesh_view(meshes, scale, scale);
  MienArea bordered = { { view.clip.columns.first - 1, view.clip.columns.end + 1 },
                        { view.clip.rows.first - 1, view.clip.rows.end + 1 } };

  view.samples = 1;
  view.is_shown = FALSE;

  MienPixels pixels = mien_mesh_sink_render(&view, bordered);
  g_autofree guint8 *rgba = (guint8 *)pixels.words;
  g_autoptr(MienPath) outline = mien_path_new();

  if (!rgba)
    return;
  mien_pixels_straighten(rgba, pixels.stride * (gsize)pixels.height * MIEN_PIXEL_BYTES);
  mien_path_add_contours(outline, rgba, pixels.width, pixels.height, TRACED_ALPHA, TRACED_TOLERANCE,
                         &(MienMatrix){ 1 / scale, 0, 0, 1 / scale, bordered.columns.first / scale,
                                        bordered.rows.first / scale });
  visit_path(visitor, mien_path_view(outline),
             &(MienStyle){ .opacity = meshes->opacity, .filled = TRUE });
}

static void
visit_group(gpointer data, const MienSceneGroup *group)
{
  const Visitor *outer = data;

  if (!group->is_inlay)
    walk(group->children, (Visitor){ outer->visit, outer->data, outer->opacity * group->opacity });
}

static void
walk(MienNodeRange range, Visitor visitor)
{
  mien_node_range_walk(
      range, &(MienDrawFuncs){ visit_path, NULL, visit_meshes, visit_group, visit_path }, &visitor);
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
  walk(mien_scene_nodes(subject), (Visitor){ erase_ink, &(Cut){ scene, shift, gap, within }, 1 });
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
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));

    mien_path_flatten(subpath, band->tolerance, points);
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

  walk(mien_scene_nodes(subject), (Visitor){ add_to_band, &band, 1 });
  return band.box;
}
