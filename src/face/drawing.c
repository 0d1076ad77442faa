#include "face/drawing.h"

#include <string.h>

#include "face/shape-measure.h"
#include "face/silhouette.h"

/* In the box's units. */
#define NARROW_GAP 5.0
/* What a drawing's paths may reach past its ink, before it is centred on the ink. */
#define SLACK 1.5
#define EDGE_WIDTH 1.5

#define MOST_FITS 4
/* A drawing has more to show than a built-in shape, and so may cover this much more. */
#define EXTRA_AREA 1.2

static MienBox
box_of_path(MienPathView path, double pen)
{
  g_autoptr(GArray) edges = mien_edges_new(path, pen);

  return mien_edges_bounds(edges);
}

void
mien_drawing_insert(MienShape *shape, guint index, MienPart part)
{
  shape->parts = g_renew(MienPart, shape->parts, shape->part_count + 1);
  memmove(shape->parts + index + 1, shape->parts + index,
          (shape->part_count++ - index) * sizeof part);
  shape->parts[index] = part;
}

void
mien_drawing_clip(MienShape *shape, MienPath *clip)
{
  MienPartGroup *all = g_new(MienPartGroup, 1);

  *all = (MienPartGroup){ .opacity = 1, .clip = clip };
  for (guint i = 0; i < shape->groups->len; i++) {
    MienPartGroup *group = shape->groups->pdata[i];

    group->parent = group->parent ? group->parent : all;
  }
  for (MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++)
    part->group = part->group ? part->group : all;
  g_ptr_array_add(shape->groups, all);
}

void
mien_drawing_from_outline(MienShape *shape)
{
  mien_drawing_insert(shape, 0, (MienPart){ .path = shape->outline, .opacity = 1 });
  shape->outline = mien_path_new();
  shape->is_drawing = TRUE;
}

/* It is loose while the units are the file's, in which edges could be countless. */
static MienBox
bounds_of_parts(const MienShape *shape, gboolean is_loose)
{
  MienBox bounds = MIEN_BOX_EMPTY;

  for (const MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    MienPathView path = mien_path_view(part->path);
    MienBox box = is_loose ? mien_box_grow(mien_path_loose_bounds(path), part->pen / 2)
                           : box_of_path(path, part->pen);

    if (part->layer != MIEN_LAYER_SNOUT && !mien_box_is_empty(box))
      bounds = mien_box_union(bounds, box);
  }
  return bounds;
}

MienMask
mien_drawing_silhouette(const MienDrawingMap *map)
{
  MienMask silhouette = map->inked;

  mien_mask_enclose(&silhouette, NARROW_GAP);
  return silhouette;
}

gboolean
mien_drawing_fit_box(MienShape *shape, MienMatrix *to_box)
{
  if (!mien_shape_fit_side(shape, bounds_of_parts(shape, TRUE), to_box))
    return FALSE;

  MienBox box = bounds_of_parts(shape, FALSE);

  /* Clips and clear parts hide some of the paths, which only the ink tells. */
  for (int fit = 1; mien_shape_fit_side(shape, box, to_box); fit++) {
    g_autofree MienDrawingMap *map = mien_drawing_map_new(shape, 0);
    MienMask silhouette = mien_drawing_silhouette(map);
    MienMaskExtent ink = mien_mask_extent(&silhouette);
    MienPoint centre = mien_box_centre(ink.bounds);

    box = ink.bounds;
    if (ink.area > 0 &&
        (fit == MOST_FITS || (mien_box_side(box) > MIEN_LONGEST_SIDE - SLACK &&
                              mien_point_distance(centre, MIEN_BOX_MIDDLE) < SLACK / 2))) {
      mien_shape_fit_area(shape, ink.area / EXTRA_AREA, to_box);
      return TRUE;
    }
  }
  return FALSE;
}

static MienSwatch
swatch_of_ellipse(const MienDrawingMap *map, MienPoint centre, double width, double height)
{
  MienMask mask = mien_mask_of_ellipse(centre, width, height);

  return mien_drawing_map_swatch(map, &mask, 0.08);
}

static MienSwatch
swatch_of_edge(const MienDrawingMap *map, MienMask area)
{
  MienMask inside = area;

  mien_mask_grow(&inside, -EDGE_WIDTH);
  mien_mask_subtract(&area, &inside);
  mien_mask_intersect(&area, &map->solid);
  return mien_drawing_map_swatch(map, &area, 0.25);
}

MienDrawingColors
mien_drawing_colors(const MienShape *shape, const MienDrawingMap *map)
{
  MienDrawingColors colors = { .has_color = TRUE,
                               .color = mien_drawing_map_main_color(map),
                               .against_tint = swatch_of_edge(map, map->inked) };

  for (guint i = 0; i < shape->part_count; i++)
    colors.has_color &= shape->parts[i].has_color;
  if (shape->is_one_color)
    colors.color = mien_color_unpack(shape->parts[0].color | 0xff);
  return colors;
}

void
mien_drawing_finish(MienShape *shape)
{
  g_autofree MienDrawingMap *map = mien_drawing_map_new(shape, MIEN_LOOSE_ROLES);
  MienMask silhouette = mien_drawing_silhouette(map);
  MienPoint centre = shape->seat.centre;
  double unit = shape->seat.eye_radius;

  mien_path_clear(shape->outline);
  mien_mask_trace(&silhouette, map->colors, shape->outline);
  /* A drawing may be all hat, or all specks. */
  if (mien_path_view(shape->outline).length == 0)
    mien_path_add_ellipse(shape->outline, centre, shape->seat.radius_x, shape->seat.radius_y);

  shape->colors.edge = swatch_of_edge(map, silhouette);
  shape->colors.under_eyes = swatch_of_ellipse(map, mien_point(centre.x, centre.y - 0.5 * unit),
                                               (fmax(shape->fit.eye_x, 1.5) + 0.7) * unit, unit);
  shape->colors.under_mouth =
      swatch_of_ellipse(map,
                        mien_point(centre.x + shape->fit.mouth_x * unit,
                                   centre.y + (fmax(shape->fit.mouth_y, 1.1) + 0.3) * unit),
                        0.8 * unit, 0.45 * unit);
  if (shape->colors.has_skin && shape->colors.under_eyes.has_colors)
    shape->colors.color = shape->colors.under_eyes.middle;
}

GArray *
mien_drawing_subpaths(const MienShape *shape)
{
  GArray *subpaths = g_array_new(FALSE, FALSE, sizeof(MienSubpath));

  for (const MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    MienPathView rest = mien_path_view(part->path);
    MienSubpath subpath = { .part = part };

    while (mien_path_next_subpath(&rest, &subpath.path)) {
      subpath.box = box_of_path(subpath.path, part->pen);
      g_array_append_val(subpaths, subpath);
    }
  }
  return subpaths;
}

/* Sorts the subpaths of a part, which start at `*next`, into two new paths. */
static void
split_part(const MienPart *part, const GArray *subpaths, guint *next, MienPath *paths[2])
{
  paths[FALSE] = mien_path_new();
  paths[TRUE] = mien_path_new();
  for (; *next < subpaths->len; ++*next) {
    const MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, *next);

    if (subpath->part != part)
      break;
    mien_path_add(paths[subpath->is_chosen], subpath->path, &MIEN_IDENTITY);
  }
}

static void
keep_part(GArray *parts, MienPart part, MienPath *path)
{
  if (mien_path_view(path).length == 0) {
    mien_path_free(path);
    return;
  }
  mien_path_trim(path);
  part.path = path;
  part.gradient = g_memdup2(part.gradient, sizeof *part.gradient);
  g_array_append_val(parts, part);
}

static void
move_part(GArray *parts, MienPart part, MienPath *paths[2], const MienMatrix *matrix)
{
  mien_path_transform(paths[TRUE], 0, matrix);
  /* A hole must stay in the path that it is cut from. */
  if (part.pen <= 0 && mien_path_view(paths[FALSE]).length > 0) {
    mien_path_add(paths[FALSE], mien_path_view(paths[TRUE]), &MIEN_IDENTITY);
    mien_path_clear(paths[TRUE]);
  }
  keep_part(parts, part, paths[FALSE]);

  MienGradient gradient;
  if (part.gradient) {
    gradient = *part.gradient;
    gradient.matrix = mien_matrix_then(gradient.matrix, *matrix);
    part.gradient = &gradient;
  }
  part.pen *= matrix->xx;
  part.shoulder = mien_matrix_apply(matrix, part.shoulder);
  keep_part(parts, part, paths[TRUE]);
}

/* Without a matrix, the chosen subpaths go. */
static void
rebuild_parts(MienShape *shape, const GArray *subpaths, const MienMatrix *matrix)
{
  GArray *parts = g_array_sized_new(FALSE, FALSE, sizeof(MienPart), 1);
  guint next = 0;

  for (MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    MienPath *paths[2];

    split_part(part, subpaths, &next, paths);
    if (matrix) {
      move_part(parts, *part, paths, matrix);
    } else {
      keep_part(parts, *part, paths[FALSE]);
      mien_path_free(paths[TRUE]);
    }
    mien_path_free(part->path);
    g_free(part->gradient);
  }
  g_free(shape->parts);
  shape->part_count = parts->len;
  shape->parts = (MienPart *)(gpointer)g_array_free(parts, FALSE);
}

void
mien_drawing_remove(MienShape *shape, const GArray *subpaths)
{
  rebuild_parts(shape, subpaths, NULL);
}

void
mien_drawing_move(MienShape *shape, const GArray *subpaths, const MienMatrix *matrix)
{
  g_autoptr(GHashTable) staying = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < subpaths->len; i++) {
    const MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);

    for (const MienPartGroup *group = subpath->part->group; group && !subpath->is_chosen;
         group = group->parent)
      g_hash_table_add(staying, (gpointer)group);
  }
  for (guint i = 0; i < shape->groups->len; i++) {
    MienPartGroup *group = shape->groups->pdata[i];

    if (group->clip && !g_hash_table_contains(staying, group))
      mien_path_transform(group->clip, 0, matrix);
  }
  rebuild_parts(shape, subpaths, matrix);
}
