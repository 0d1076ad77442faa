#include "formats/holes.h"

#include "raster/pixel-sink.h"
#include "scene/boolean.h"
#include "scene/simple.h"

/* As a share of the longer side of what is cut. */
#define TOLERANCE 5e-4
/* Pixels along that side, for an outline that is traced from them. */
#define TRACED_SIDE 1024
#define TRACED_MARGIN 4
#define TRACED_TOLERANCE 0.3
/* Erasers that are each compared with all others, which is enough for a face. */
#define MOST_COMPARED 16

static double
longer_side(MienBox box)
{
  return MAX(box.right - box.left, box.bottom - box.top);
}

/* Far from the origin, a float is coarser than the tolerance of something small. */
static double
tolerance_for(MienBox box)
{
  return MAX(TOLERANCE * longer_side(box), 1e-6 * (1 + fabs(box.left) + fabs(box.top)));
}

/* For paths that cross too often to cut exactly. This finds only what is at least half covered. */
static MienPath *
trace_region(const MienRegion *region)
{
  MienPath *path = mien_path_new();
  g_autoptr(MienScene) scene = mien_scene_new();
  MienBox box = MIEN_BOX_EMPTY;

  for (const MienOperand *at = region->operands; at < region->operands + region->count; at++) {
    if (!at->erases)
      box = mien_box_union(box, mien_style_bounds(&at->style, at->path));
  }

  double pixel = longer_side(box) / TRACED_SIDE;
  MienBox page = mien_box_grow(box, TRACED_MARGIN * pixel);
  MienMatrix to_pixels = { 1 / pixel, 0, 0, 1 / pixel, -page.left / pixel, -page.top / pixel };

  mien_scene_begin_frame(scene, TRACED_SIDE + 2 * TRACED_MARGIN, TRACED_SIDE + 2 * TRACED_MARGIN);

  guint group = mien_scene_begin_group(scene, 1);
  for (const MienOperand *at = region->operands; at < region->operands + region->count; at++)
    (at->erases ? mien_scene_erase : mien_scene_draw)(scene, at->path, &to_pixels, at->style);
  mien_scene_end_group(scene, group);
  mien_scene_end_frame(scene);

  g_autoptr(MienImage) image = mien_pixel_sink_render(scene, 1, NULL);
  if (image)
    mien_path_add_contours(path, mien_image_pixel(image, 0, 0), image->width, image->height, 128,
                           TRACED_TOLERANCE,
                           &(MienMatrix){ pixel, 0, 0, pixel, page.left, page.top });
  return path;
}

static MienPath *
outline_of(const MienRegion *region, MienRegionFacts *facts)
{
  *facts = (MienRegionFacts){ .is_cut = TRUE };

  MienPath *exact = mien_region_outline(region, facts);
  return exact ? exact : trace_region(region);
}

static MienOperand
solid(MienPathView path, MienStyle style, gboolean erases)
{
  style.paint = mien_paint_flat((MienColor){ .alpha = 1 });
  style.opacity = 1;
  return (MienOperand){ path, style, erases };
}

static void
cutout_clear(gpointer cutout)
{
  mien_path_free(((MienCutout *)cutout)->holes);
}

static void
add_cutout(GArray *cutouts, MienPath *holes, double opacity, double tolerance)
{
  MienCutout cutout = { holes, mien_path_loose_bounds(mien_path_view(holes)), opacity, tolerance };

  g_array_append_val(cutouts, cutout);
}

/* Keeps only the places that are erased by one amount. */
static void
add_partial_cutout(GArray *cutouts, MienRegion region, int amount, MienBox box)
{
  MienRegionFacts facts;

  region.least = region.most = amount;

  g_autoptr(MienPath) kept = mien_region_outline(&region, &facts);
  if (!kept || mien_path_view(kept).length == 0)
    return;

  MienPath *holes = mien_path_new();
  mien_path_add_box(
      holes, mien_box_grow(mien_box_union(box, mien_path_loose_bounds(mien_path_view(kept))), 1));
  mien_path_add_reversed(holes, mien_path_view(kept));
  add_cutout(cutouts, holes, 1 - (double)amount / MIEN_FULL_COVERAGE, region.tolerance);
}

typedef struct {
  MienBox box;
  GArray *operands; /* the erasers that meet it */
  MienBox boxes[MOST_COMPARED];
  gboolean has_translucent;
} Erasers;

static void
collect_eraser(gpointer data, MienPathView path, const MienStyle *style)
{
  Erasers *erasers = data;
  MienBox box = mien_style_bounds(style, path);

  if (!mien_box_meets(erasers->box, box))
    return;
  if (erasers->operands->len < MOST_COMPARED)
    erasers->boxes[erasers->operands->len] = box;
  erasers->has_translucent |= style->opacity < 1;
  g_array_append_vals(erasers->operands, &(MienOperand){ path, *style, FALSE }, 1);
}

static gboolean
is_alone(const Erasers *erasers, guint index)
{
  for (guint i = 0; i < erasers->operands->len; i++) {
    if (i != index && mien_box_meets(erasers->boxes[i], erasers->boxes[index]))
      return FALSE;
  }
  return TRUE;
}

/* Appends closed subpaths as they are for a `way` of 1, and reversed for -1. */
static void
add_wound(MienPath *path, MienPathView other, int way)
{
  if (way > 0)
    mien_path_add(path, other, &MIEN_IDENTITY);
  else
    mien_path_add_reversed(path, other);
}

static void
add_outline(MienPath *holes, const MienOperand *erasers, guint count, double tolerance)
{
  MienRegion region = { erasers, count, 1, MIEN_FULL_COVERAGE, tolerance };
  MienRegionFacts facts;
  g_autoptr(MienPath) outline = outline_of(&region, &facts);

  mien_path_add(holes, mien_path_view(outline), &MIEN_IDENTITY);
}

/* Most eyes and mouths do not cross themselves, nor do the outlines of their strokes. */
static void
add_lone_hole(MienPath *holes, MienOperand eraser, double tolerance, MienPath *scratch)
{
  const MienStyle *style = &eraser.style;
  MienPathView edge = eraser.path;
  gboolean is_open_fill = style->filled && edge.segments[edge.length - 1].verb != MIEN_VERB_CLOSE;

  if (style->pen > 0) {
    mien_path_clear(scratch);
    mien_path_add_stroke(scratch, eraser.path, style->pen, style->filled && !style->is_even_odd,
                         tolerance);
    edge = mien_path_view(scratch);
    if (!style->filled)
      eraser = solid(edge, (MienStyle){ .filled = TRUE }, FALSE);
  }

  /* The fill of an open path is not within its stroke's outline. */
  int way = is_open_fill ? 0 : mien_path_simple_way(edge, tolerance);
  if (way != 0)
    add_wound(holes, edge, way);
  else
    add_outline(holes, &eraser, 1, tolerance);
}

/* For a few opaque erasers, of which only those that meet need be joined. */
static MienPath *
outline_few(const Erasers *erasers, double tolerance)
{
  MienPath *holes = mien_path_new();
  g_autoptr(MienPath) scratch = mien_path_new();
  MienOperand meeting[MOST_COMPARED];
  guint count = 0;

  for (guint i = 0; i < erasers->operands->len; i++) {
    const MienOperand *eraser = &g_array_index(erasers->operands, MienOperand, i);

    if (is_alone(erasers, i))
      add_lone_hole(holes, *eraser, tolerance, scratch);
    else
      meeting[count++] = *eraser;
  }
  if (count > 0)
    add_outline(holes, meeting, count, tolerance);
  return holes;
}

GArray *
mien_cutouts_new(MienNodeRange erasers, MienBox box)
{
  g_autoptr(GArray) operands = g_array_sized_new(FALSE, FALSE, sizeof(MienOperand), 4);
  Erasers near = { .box = box, .operands = operands };

  mien_node_range_walk(erasers, &(MienDrawFuncs){ .eraser = collect_eraser }, &near);

  MienRegion erased = { (gpointer)operands->data, operands->len, 1, MIEN_FULL_COVERAGE,
                        tolerance_for(box) };
  GArray *cutouts = g_array_new(FALSE, FALSE, sizeof(MienCutout));
  MienRegionFacts facts;

  g_array_set_clear_func(cutouts, cutout_clear);
  if (erased.count <= MOST_COMPARED && !near.has_translucent) {
    add_cutout(cutouts, outline_few(&near, erased.tolerance), 1, erased.tolerance);
    return cutouts;
  }
  add_cutout(cutouts, outline_of(&erased, &facts), 1, erased.tolerance);
  for (int amount = 1; amount < MIEN_FULL_COVERAGE; amount++) {
    if (facts.coverages >> amount & 1)
      add_partial_cutout(cutouts, erased, amount, box);
  }
  return cutouts;
}

static gboolean
may_touch(const MienCutout *cutout, MienPathView path, const MienStyle *style)
{
  int winding;

  return mien_path_view(cutout->holes).length > 0 &&
         (!mien_path_wind_round(path, mien_box_grow(cutout->box, style->pen / 2), &winding) ||
          (style->filled && winding != 0));
}

/* Most holes are eyes and mouths that lie well inside one fill, or well outside. It is then enough
 * to add those inside with the opposite winding. Fails for any others, and leaves `outline` NULL if
 * all are outside. */
static gboolean
cut_inner_holes(MienPathView fill, const MienCutout *cutout, MienPath **outline)
{
  MienPathView rest = mien_path_view(cutout->holes);
  MienPathView hole;
  int winding;
  gboolean are_alike = mien_path_wind_round(fill, cutout->box, &winding);

  while (mien_path_next_subpath(&rest, &hole)) {
    if (!(are_alike || mien_path_wind_round(fill, mien_path_loose_bounds(hole), &winding)) ||
        ABS(winding) > 1) {
      g_clear_pointer(outline, mien_path_free);
      return FALSE;
    }
    if (winding == 0)
      continue;
    if (!*outline) {
      *outline = mien_path_new();
      mien_path_add(*outline, fill, &MIEN_IDENTITY);
    }
    add_wound(*outline, hole, -winding);
  }
  return TRUE;
}

MienPath *
mien_cutouts_apply(const GSList *cutouts, MienPathView path, const MienStyle *style)
{
  g_autoptr(MienPath) outline = NULL;

  if (!cutouts)
    return NULL;
  if (!cutouts->next && style->pen <= 0 && !style->is_even_odd &&
      cut_inner_holes(path, cutouts->data, &outline))
    return g_steal_pointer(&outline);

  g_autofree MienOperand *operands = g_new(MienOperand, g_slist_length((GSList *)cutouts) + 1);
  MienRegion rest = { operands, 1, MIEN_FULL_COVERAGE, MIEN_FULL_COVERAGE, HUGE_VAL };

  operands[0] = solid(path, *style, FALSE);
  for (; cutouts; cutouts = cutouts->next) {
    const MienCutout *cutout = cutouts->data;

    if (may_touch(cutout, path, style)) {
      operands[rest.count++] =
          solid(mien_path_view(cutout->holes), (MienStyle){ .filled = TRUE }, TRUE);
      rest.tolerance = MIN(rest.tolerance, cutout->tolerance);
    }
  }
  if (rest.count == 1)
    return NULL;

  MienRegionFacts facts;
  outline = outline_of(&rest, &facts);
  return facts.is_cut ? g_steal_pointer(&outline) : NULL;
}

MienPath *
mien_merge_fill_and_stroke(MienPathView path, const MienStyle *style)
{
  MienOperand ink = solid(path, *style, FALSE);
  MienRegion region = { &ink, 1, MIEN_FULL_COVERAGE, MIEN_FULL_COVERAGE,
                        tolerance_for(mien_style_bounds(style, path)) };
  MienRegionFacts facts;

  return outline_of(&region, &facts);
}
