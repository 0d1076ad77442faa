#include "scene/scene.h"

#include <string.h>

#include "scene/node.h"

/* Less than this rounds to nothing in 8 bits. */
#define FAINTEST (0.5F / 255)
/* Outputs turn coordinates into integers, and larger ones would overflow. */
#define FARTHEST 1e7F
#define UNCHANGED G_MAXUINT

/* An array that is written over from its start, and remembers the rest of the last frame. */
typedef struct {
  GArray *items;
  guint written;
} FrameArray;

struct MienScene {
  double width, height;
  FrameArray nodes;
  FrameArray segments;
  FrameArray ends;   /* for each node, the index after it and its children */
  FrameArray meshes; /* of MienMeshCopy; has no array until it is needed */
  /* Each is allocated by itself, so that a node's pointer is the same in every frame. */
  GPtrArray *gradients;
  guint gradients_written;
  MienPath *scratch;
  const MienMatrix *zoom;
  guint first_change; /* the first node that differs from the last frame's, or UNCHANGED */
  GString *missing;   /* NULL until it is needed */
  gboolean is_on_grid;
  gpointer memo;
  GDestroyNotify free_memo;
};

const MienGradient *
mien_paint_gradient(const MienPaint *paint, MienGradient *storage)
{
  if (paint->gradient)
    return paint->gradient;

  double x = (double)paint->end.x - paint->start.x;
  double y = (double)paint->end.y - paint->start.y;

  storage->matrix = (MienMatrix){ x, y, -y, x, paint->start.x, paint->start.y };
  storage->is_radial = paint->is_radial;
  storage->stop_count = 2;
  storage->stops[0] = (MienStop){ 0, paint->start_color };
  storage->stops[1] = (MienStop){ 1, paint->end_color };
  return storage;
}

gboolean
mien_paint_fades(const MienPaint *paint)
{
  if (!paint->gradient)
    return (paint->start_color & 0xff) != (paint->end_color & 0xff);
  for (guint i = 0; i < paint->gradient->stop_count; i++) {
    if ((paint->gradient->stops[i].color & 0xff) != 0xff)
      return TRUE;
  }
  return FALSE;
}

static FrameArray
array_new(guint item_size)
{
  return (FrameArray){ .items = g_array_new(FALSE, TRUE, item_size) };
}

/* What is new to the array is zero. */
static inline gpointer
array_claim(FrameArray *array, guint count, gsize item_size)
{
  guint first = array->written;

  array->written += count;
  if (G_UNLIKELY(array->written > array->items->len))
    g_array_set_size(array->items, array->written);
  return array->items->data + first * item_size;
}

/* Drops what is left of the last frame. */
static void
array_trim(FrameArray *array)
{
  if (array->items && array->written < array->items->len)
    g_array_set_size(array->items, array->written);
}

static void
note_change(MienScene *scene, guint node)
{
  scene->first_change = MIN(scene->first_change, node);
}

/* Nodes, segments and gradients have no padding, so their bytes can be compared. */
static inline void
overwrite(MienScene *scene, guint node, gpointer old, gconstpointer fresh, gsize size)
{
  if (node < scene->first_change && memcmp(old, fresh, size) != 0)
    scene->first_change = node;
  memcpy(old, fresh, size);
}

MienScene *
mien_scene_new(void)
{
  MienScene *scene = g_new0(MienScene, 1);

  scene->nodes = array_new(sizeof(MienNode));
  scene->segments = array_new(sizeof(MienSegment));
  scene->ends = array_new(sizeof(guint));
  scene->gradients = g_ptr_array_new_with_free_func(g_free);
  scene->scratch = mien_path_new();
  return scene;
}

void
mien_scene_free(MienScene *scene)
{
  g_array_unref(scene->nodes.items);
  g_array_unref(scene->segments.items);
  g_array_unref(scene->ends.items);
  g_clear_pointer(&scene->meshes.items, g_array_unref);
  g_ptr_array_unref(scene->gradients);
  mien_path_free(scene->scratch);
  if (scene->missing)
    g_string_free(scene->missing, TRUE);
  mien_scene_set_memo(scene, NULL, NULL);
  g_free(scene);
}

void
mien_scene_begin_frame(MienScene *scene, double width, double height)
{
  scene->first_change = width != scene->width || height != scene->height ? 0 : UNCHANGED;
  scene->width = width;
  scene->height = height;
  scene->nodes.written = scene->segments.written = scene->ends.written = scene->meshes.written = 0;
  scene->gradients_written = 0;
  scene->is_on_grid = FALSE;
  if (scene->missing)
    g_string_truncate(scene->missing, 0);
}

gboolean
mien_scene_end_frame(MienScene *scene)
{
  if (scene->nodes.written < scene->nodes.items->len)
    note_change(scene, scene->nodes.written);
  array_trim(&scene->nodes);
  array_trim(&scene->segments);
  array_trim(&scene->ends);
  array_trim(&scene->meshes);
  return scene->first_change != UNCHANGED;
}

guint
mien_scene_count_steady(const MienScene *scene)
{
  return MIN(scene->first_change, scene->nodes.written);
}

void
mien_scene_set_memo(MienScene *scene, gpointer memo, GDestroyNotify free_memo)
{
  if (scene->memo)
    scene->free_memo(scene->memo);
  scene->memo = memo;
  scene->free_memo = free_memo;
}

gpointer
mien_scene_get_memo(const MienScene *scene, GDestroyNotify free_memo)
{
  return scene->free_memo == free_memo ? scene->memo : NULL;
}

MienPath *
mien_scene_scratch(MienScene *scene)
{
  mien_path_clear(scene->scratch);
  return scene->scratch;
}

static inline guint
add_node(MienScene *scene, const MienNode *node)
{
  guint index = scene->nodes.written;

  overwrite(scene, index, array_claim(&scene->nodes, 1, sizeof *node), node, sizeof *node);
  array_claim(&scene->ends, 1, sizeof(guint));
  return index;
}

static inline void
end_node(MienScene *scene, guint index)
{
  guint *end = &g_array_index(scene->ends.items, guint, index);

  /* A group that has grown or shrunk is the same as far as the shorter one goes. */
  if (*end != scene->nodes.written)
    note_change(scene, CLAMP(*end, index, scene->nodes.written));
  *end = scene->nodes.written;
}

static inline gboolean
is_in_range(MienPoint point)
{
  return fabsf(point.x) <= FARTHEST && fabsf(point.y) <= FARTHEST;
}

/* Two points. */
typedef float Pair __attribute__((vector_size(2 * sizeof(MienPoint))));
typedef gint32 PairMask __attribute__((vector_size(sizeof(Pair))));

/* Maps points two at a time, and notes whether all have come within range. */
typedef struct {
  Pair straight, crossed, shift;
  PairMask is_in_range;
} Placer;

static inline Placer
placer_new(const MienMatrix *matrix)
{
  MienPoint straight = mien_point(matrix->xx, matrix->yy);
  MienPoint crossed = mien_point(matrix->xy, matrix->yx);
  MienPoint shift = mien_point(matrix->x0, matrix->y0);

  return (Placer){ { straight.x, straight.y, straight.x, straight.y },
                   { crossed.x, crossed.y, crossed.x, crossed.y },
                   { shift.x, shift.y, shift.x, shift.y },
                   { -1, -1, -1, -1 } };
}

static inline Pair
place_pair(Placer *placer, Pair pair)
{
  Pair placed = pair * placer->straight +
                (Pair){ pair[1], pair[0], pair[3], pair[2] } * placer->crossed + placer->shift;

  placer->is_in_range &= (Pair)((PairMask)placed & G_MAXINT32) <= FARTHEST;
  return placed;
}

/* Its three points are two pairs, which share the middle one. */
static inline void
place_segment(Placer *placer, const MienSegment *segment, MienSegment *placed)
{
  const gsize offsets[] = { offsetof(MienSegment, first_handle),
                            offsetof(MienSegment, second_handle) };
  Pair pairs[2];

  memcpy(&pairs[0], (const char *)segment + offsets[0], sizeof(Pair));
  memcpy(&pairs[1], (const char *)segment + offsets[1], sizeof(Pair));
  pairs[0] = place_pair(placer, pairs[0]);
  pairs[1] = place_pair(placer, pairs[1]);
  placed->verb = segment->verb;
  memcpy((char *)placed + offsets[0], &pairs[0], sizeof(Pair));
  memcpy((char *)placed + offsets[1], &pairs[1], sizeof(Pair));
}

/* Writes the segments of the next node, unless one is out of range. */
static gboolean
place_path(MienScene *scene, MienPathView path, const MienMatrix *matrix)
{
  MienSegment *segments = array_claim(&scene->segments, path.length, sizeof *segments);
  Placer placer = placer_new(matrix);
  guint node = scene->nodes.written;
  guint i = 0;

  /* Past a frame's first change there is nothing to compare. */
  for (; i < path.length && node < scene->first_change; i++) {
    MienSegment segment;

    place_segment(&placer, &path.segments[i], &segment);
    overwrite(scene, node, &segments[i], &segment, sizeof segment);
  }
  for (; i < path.length; i++)
    place_segment(&placer, &path.segments[i], &segments[i]);

  if (placer.is_in_range[0] & placer.is_in_range[1] & placer.is_in_range[2] & placer.is_in_range[3])
    return TRUE;
  scene->segments.written -= path.length;
  return FALSE;
}

/* The paint that it returns points to `placed`. */
static MienPaint
place_gradient(const MienGradient *gradient, const MienMatrix *matrix, MienGradient *placed)
{
  guint32 last = gradient->stops[gradient->stop_count - 1].color;
  const MienMatrix *m = &placed->matrix;
  MienMatrix inverse;

  *placed = *gradient;
  placed->matrix = mien_matrix_then(gradient->matrix, *matrix);
  if (mien_gradient_invert(placed, &inverse) && is_in_range(mien_point(m->xx, m->yx)) &&
      is_in_range(mien_point(m->xy, m->yy)) && is_in_range(mien_point(m->x0, m->y0)))
    return (MienPaint){ 0xff, 0xff, .gradient = placed };
  return (MienPaint){ .start_color = last, .end_color = last };
}

/* Copies the gradient of the next node. */
static const MienGradient *
keep_gradient(MienScene *scene, const MienGradient *gradient)
{
  if (scene->gradients_written == scene->gradients->len)
    g_ptr_array_add(scene->gradients, g_new0(MienGradient, 1));

  MienGradient *copy = scene->gradients->pdata[scene->gradients_written++];
  overwrite(scene, scene->nodes.written, copy, gradient, sizeof *copy);
  return copy;
}

static void
place_paint(MienPaint *paint, const MienMatrix *matrix)
{
  if (paint->start_color != paint->end_color) {
    paint->start = mien_matrix_apply(matrix, paint->start);
    paint->end = mien_matrix_apply(matrix, paint->end);
    if (is_in_range(paint->start) && is_in_range(paint->end) &&
        mien_point_distance(paint->start, paint->end) > 0)
      return;
  }
  /* Renderers disagree on a gradient of no length. This is SVG's rule. */
  *paint = (MienPaint){ .start_color = paint->end_color, .end_color = paint->end_color };
}

static void
place_style(MienStyle *style, const MienMatrix *matrix, MienGradient *gradient)
{
  MienPaint *paint = &style->paint;

  if (paint->gradient)
    *paint = place_gradient(paint->gradient, matrix, gradient);
  else
    place_paint(paint, matrix);
  style->pen = style->pen > 0
                   ? (float)mien_clamp(style->pen * mien_matrix_magnification(matrix), 0, FARTHEST)
                   : 0;
  style->opacity = (float)mien_clamp(style->opacity, 0, 1);

  if ((paint->start_color & 0xff) != 0xff && !mien_paint_fades(paint)) {
    style->opacity *= (float)mien_color_unpack(paint->start_color).alpha;
    paint->start_color |= 0xff;
    paint->end_color |= 0xff;
  }
}

static MienMatrix
zoom_matrix(const MienScene *scene, const MienMatrix *matrix)
{
  return scene->zoom ? mien_matrix_then(*matrix, *scene->zoom) : *matrix;
}

static void
add_path(MienScene *scene, MienNodeKind kind, MienPathView path, const MienMatrix *matrix,
         const MienStyle *style)
{
  MienMatrix zoomed = zoom_matrix(scene, matrix);
  MienGradient gradient;
  MienNode node = { *style, kind, scene->segments.written, .segment_count = path.length };

  place_style(&node.style, &zoomed, &gradient);

  gboolean shows = node.style.opacity >= FAINTEST && (node.style.filled || node.style.pen > 0);
  if (!shows || path.length == 0 || !place_path(scene, path, &zoomed))
    return;
  if (node.style.paint.gradient)
    node.style.paint.gradient = keep_gradient(scene, &gradient);
  end_node(scene, add_node(scene, &node));
}

void
mien_scene_set_zoom(MienScene *scene, const MienMatrix *zoom)
{
  scene->zoom = zoom;
}

void
mien_scene_draw(MienScene *scene, MienPathView path, const MienMatrix *matrix, MienStyle style)
{
  add_path(scene, MIEN_NODE_PATH, path, matrix, &style);
}

void
mien_scene_erase(MienScene *scene, MienPathView path, const MienMatrix *matrix, MienStyle style)
{
  style.paint = mien_paint_flat((MienColor){ .alpha = 1 });
  add_path(scene, MIEN_NODE_ERASER, path, matrix, &style);
}

void
mien_scene_add_footprint(MienScene *scene, MienPathView path, const MienMatrix *matrix,
                         MienStyle style)
{
  style.paint = mien_paint_flat((MienColor){ .alpha = 1 });
  add_path(scene, MIEN_NODE_FOOTPRINT, path, matrix, &style);
}

static MienMeshCopy *
claim_meshes(MienScene *scene)
{
  if (!scene->meshes.items) {
    scene->meshes = array_new(sizeof(MienMeshCopy));
    g_array_set_clear_func(scene->meshes.items, (GDestroyNotify)mien_mesh_copy_clear);
  }
  return array_claim(&scene->meshes, 1, sizeof(MienMeshCopy));
}

void
mien_scene_draw_meshes(MienScene *scene, const MienMeshFrame *frame, const MienMatrix *matrix,
                       MienBox clip, double opacity)
{
  MienNode node = { .kind = MIEN_NODE_MESHES,
                    .style.opacity = (float)mien_clamp(opacity, 0, 1),
                    .first_segment = scene->meshes.written };

  if (!(opacity >= FAINTEST && clip.left < clip.right && clip.top < clip.bottom))
    return;

  MienMatrix zoom = scene->zoom ? *scene->zoom : MIEN_IDENTITY;
  MienMatrix zoomed = mien_matrix_then(*matrix, zoom);
  clip = (MienBox){ zoom.x0 + zoom.xx * clip.left, zoom.y0 + zoom.yy * clip.top,
                    zoom.x0 + zoom.xx * clip.right, zoom.y0 + zoom.yy * clip.bottom };
  clip = (MienBox){ fmax(clip.left, -FARTHEST), fmax(clip.top, -FARTHEST),
                    fmin(clip.right, FARTHEST), fmin(clip.bottom, FARTHEST) };
  if (mien_mesh_copy_update(claim_meshes(scene), frame, &zoomed, clip))
    note_change(scene, scene->nodes.written);
  end_node(scene, add_node(scene, &node));
}

guint
mien_scene_begin_group(MienScene *scene, double opacity)
{
  return add_node(scene, &(MienNode){ .kind = MIEN_NODE_GROUP,
                                      .style.opacity = (float)mien_clamp(opacity, 0, 1) });
}

guint
mien_scene_begin_inlay(MienScene *scene, double opacity)
{
  return add_node(scene, &(MienNode){ .kind = MIEN_NODE_GROUP,
                                      .style = { .opacity = (float)mien_clamp(opacity, 0, 1),
                                                 .filled = TRUE } });
}

guint
mien_scene_begin_clip(MienScene *scene, MienPathView path, const MienMatrix *matrix,
                      gboolean is_even_odd)
{
  MienMatrix zoomed = zoom_matrix(scene, matrix);
  MienNode node = { { .opacity = 1, .is_even_odd = is_even_odd },
                    MIEN_NODE_GROUP,
                    scene->segments.written,
                    .segment_count = path.length };

  if (path.length == 0 || !place_path(scene, path, &zoomed))
    return mien_scene_begin_group(scene, 0);
  return add_node(scene, &node);
}

void
mien_scene_end_group(MienScene *scene, guint group)
{
  end_node(scene, group);
}

static void
add_meshes(MienScene *scene, const MienScene *other, const MienNode *node, const MienMatrix *matrix)
{
  const MienMeshCopy *meshes = mien_scene_meshes(other, node);
  MienMatrix whole = mien_matrix_then(meshes->matrix, *matrix);
  MienBox clip = MIEN_BOX_EMPTY;

  for (int corner = 0; corner < 4; corner++)
    mien_box_add(&clip, mien_matrix_apply(matrix, mien_box_corner(meshes->clip, corner)), 0);
  mien_scene_draw_meshes(scene, &meshes->frame, &whole, clip, node->style.opacity);
}

static void
add_range(MienScene *scene, MienNodeRange range, const MienMatrix *matrix)
{
  MienNodeRange children;
  const MienNode *node;

  while ((node = mien_node_range_next(&range, &children))) {
    if (node->kind == MIEN_NODE_GROUP) {
      guint group =
          node->segment_count > 0
              ? mien_scene_begin_clip(scene, mien_scene_path(range.scene, node), matrix,
                                      node->style.is_even_odd)
              : add_node(scene, &(MienNode){ .kind = MIEN_NODE_GROUP, .style = node->style });

      add_range(scene, children, matrix);
      mien_scene_end_group(scene, group);
    } else if (node->kind == MIEN_NODE_MESHES) {
      add_meshes(scene, range.scene, node, matrix);
    } else {
      add_path(scene, node->kind, mien_scene_path(range.scene, node), matrix, &node->style);
    }
  }
}

void
mien_scene_add_scene(MienScene *scene, const MienScene *other, const MienMatrix *matrix)
{
  add_range(scene, mien_scene_nodes(other), matrix);
  mien_scene_note_missing(scene, mien_scene_missing(other));
  scene->is_on_grid |= other->is_on_grid;
}

static void
array_copy(FrameArray *array, const FrameArray *other)
{
  g_array_append_vals(array->items, other->items->data, other->written);
  array->written = other->written;
}

MienScene *
mien_scene_copy(const MienScene *other)
{
  MienScene *scene = mien_scene_new();

  mien_scene_begin_frame(scene, other->width, other->height);
  /* Any other node points to nothing, and so is copied as it is. */
  if (other->meshes.written > 0 || other->gradients_written > 0) {
    add_range(scene, mien_scene_nodes(other), &MIEN_IDENTITY);
  } else {
    array_copy(&scene->nodes, &other->nodes);
    array_copy(&scene->segments, &other->segments);
    array_copy(&scene->ends, &other->ends);
  }
  mien_scene_note_missing(scene, mien_scene_missing(other));
  scene->is_on_grid = other->is_on_grid;
  mien_scene_end_frame(scene);
  return scene;
}

void
mien_scene_note_missing(MienScene *scene, const char *characters)
{
  for (const char *at = characters; *at; at = g_utf8_next_char(at)) {
    if (!scene->missing)
      scene->missing = g_string_new(NULL);
    if (!g_utf8_strchr(scene->missing->str, -1, g_utf8_get_char(at)))
      g_string_append_unichar(scene->missing, g_utf8_get_char(at));
  }
}

const char *
mien_scene_missing(const MienScene *scene)
{
  return scene->missing ? scene->missing->str : "";
}

void
mien_scene_note_grid(MienScene *scene)
{
  scene->is_on_grid = TRUE;
}

gboolean
mien_scene_is_on_grid(const MienScene *scene)
{
  return scene->is_on_grid;
}

double
mien_scene_width(const MienScene *scene)
{
  return scene->width;
}

double
mien_scene_height(const MienScene *scene)
{
  return scene->height;
}

MienNodeRange
mien_scene_nodes(const MienScene *scene)
{
  return (MienNodeRange){ scene, 0, scene->nodes.written };
}

MienPathView
mien_scene_path(const MienScene *scene, const MienNode *node)
{
  return (MienPathView){ &g_array_index(scene->segments.items, MienSegment, node->first_segment),
                         node->segment_count };
}

const MienMeshCopy *
mien_scene_meshes(const MienScene *scene, const MienNode *node)
{
  return &g_array_index(scene->meshes.items, MienMeshCopy, node->first_segment);
}

const MienNode *
mien_node_range_next(MienNodeRange *range, MienNodeRange *children)
{
  guint index = range->next;

  if (mien_node_range_is_empty(*range))
    return NULL;
  range->next = g_array_index(range->scene->ends.items, guint, index);
  if (children)
    *children = (MienNodeRange){ range->scene, index + 1, range->next };
  return &g_array_index(range->scene->nodes.items, MienNode, index);
}

static MienSceneGroup
group_of(const MienNode *node, MienNodeRange inside)
{
  MienSceneGroup group = { inside, inside, node->style.opacity, node->style.filled,
                           .is_even_odd = node->style.is_even_odd };

  if (node->segment_count > 0)
    group.clip = mien_scene_path(inside.scene, node);
  while ((node = mien_node_range_next(&inside, NULL)) && node->kind != MIEN_NODE_ERASER)
    group.erasers = inside;
  group.children.end = group.erasers.next;
  return group;
}

static MienMeshes
meshes_of(const MienScene *scene, const MienNode *node)
{
  const MienMeshCopy *copy = mien_scene_meshes(scene, node);
  MienBox clip = { mien_clamp(copy->clip.left, 0, scene->width),
                   mien_clamp(copy->clip.top, 0, scene->height),
                   mien_clamp(copy->clip.right, 0, scene->width),
                   mien_clamp(copy->clip.bottom, 0, scene->height) };

  return (MienMeshes){ &copy->frame, &copy->matrix, clip, node->style.opacity };
}

void
mien_node_range_walk(MienNodeRange range, const MienDrawFuncs *funcs, gpointer data)
{
  MienNodeRange inside;
  const MienNode *node;

  while ((node = mien_node_range_next(&range, &inside))) {
    if (node->kind == MIEN_NODE_PATH && funcs->path) {
      funcs->path(data, mien_scene_path(range.scene, node), &node->style);
    } else if (node->kind == MIEN_NODE_ERASER && funcs->eraser) {
      funcs->eraser(data, mien_scene_path(range.scene, node), &node->style);
    } else if (node->kind == MIEN_NODE_FOOTPRINT && funcs->footprint) {
      funcs->footprint(data, mien_scene_path(range.scene, node), &node->style);
    } else if (node->kind == MIEN_NODE_MESHES && funcs->meshes) {
      MienMeshes meshes = meshes_of(range.scene, node);

      funcs->meshes(data, &meshes);
    } else if (node->kind == MIEN_NODE_GROUP && funcs->group && inside.end <= range.end) {
      MienSceneGroup group = group_of(node, inside);

      funcs->group(data, &group);
    } else {
      /* A group's children follow it, so this enters one that the range ends in. */
      range.next = inside.next;
    }
  }
}

static void
add_path_bounds(gpointer box, MienPathView path, const MienStyle *style)
{
  *(MienBox *)box = mien_box_union(*(MienBox *)box, mien_style_bounds(style, path));
}

static void
add_mesh_bounds(gpointer box, const MienMeshes *meshes)
{
  *(MienBox *)box = mien_box_union(*(MienBox *)box, meshes->clip);
}

MienBox
mien_node_range_bounds(MienNodeRange range)
{
  static const MienDrawFuncs funcs = { .path = add_path_bounds, .meshes = add_mesh_bounds };
  MienBox box = MIEN_BOX_EMPTY;

  mien_node_range_walk(range, &funcs, &box);
  return box;
}

static guint
find_cut(MienNodeRange range, guint limit, gboolean is_blank)
{
  guint cut = 0;

  for (; range.next < MIN(range.end, limit); is_blank = FALSE) {
    MienNodeRange inside;
    const MienNode *node = mien_node_range_next(&range, &inside);

    if (range.next > limit) {
      MienSceneGroup group = group_of(node, inside);
      guint inner =
          mien_scene_group_needs_layer(&group, is_blank) ? 0 : find_cut(inside, limit, is_blank);

      return MAX(cut, inner);
    }
    if (node->kind != MIEN_NODE_GROUP || !mien_node_range_is_empty(inside))
      cut = range.next;
  }
  return cut;
}

guint
mien_scene_find_cut(const MienScene *scene, guint limit)
{
  return find_cut(mien_scene_nodes(scene), limit, TRUE);
}
