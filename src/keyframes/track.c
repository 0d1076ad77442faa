#include "keyframes/track.h"

#include <string.h>

/* Likeness runs from 1, for a node that has not changed, down to 0, for one that is another. It
 * loses all of that by a move of this share of the side, or by half the range of its color. */
#define FARTHEST_MOVE 0.35
#define FARTHEST_COLOR 128
/* A track that has been absent is taken up again only if no present one fits. */
#define ABSENCE 0.3
#define SURE_LIKENESS 0.85
#define MOST_PAIRS ((gsize)1 << 22)
/* In units. Anything smaller does not show, and has no shape that a bone could follow. */
#define SMALLEST 3
/* A stroke in a gradient that is flatter than this needs a stencil. */
#define LEAST_ROUNDNESS 0.9
#define STENCIL_CELLS 8

/* A node of the frame that is being added. */
typedef struct {
  MienForm form;
  MienPathView path; /* or a group's clip */
  MienStyle style;
  MienNodeRange children, erasers;
  gboolean is_stencil; /* it is drawn as its paint, clipped to its path in its style */
  guint row;           /* where that is among the numbers */
} Node;

/* The nodes of one group, in drawing order. */
typedef struct {
  MienTracks *tracks;
  GArray *nodes;
  GArray *numbers;
  GPtrArray *paths; /* that the nodes have in place of the scene's */
} Level;

static Level
level_new(MienTracks *tracks)
{
  return (Level){ tracks, g_array_new(FALSE, FALSE, sizeof(Node)),
                  g_array_new(FALSE, TRUE, sizeof(float)),
                  g_ptr_array_new_with_free_func((GDestroyNotify)mien_path_free) };
}

static void
level_clear(Level *level)
{
  g_array_unref(level->nodes);
  g_array_unref(level->numbers);
  g_ptr_array_unref(level->paths);
}

static MienPath *
level_add_path(Level *level)
{
  MienPath *path = mien_path_new();

  g_ptr_array_add(level->paths, path);
  return path;
}

static guint
stride_of(const MienForm *form)
{
  return (guint)(sizeof(MienRow) / sizeof(float)) + form->stop_count * MIEN_STOP_WIDTH +
         2 * form->point_count;
}

static MienRow *
row_of(const Level *level, const Node *node)
{
  return (MienRow *)&g_array_index(level->numbers, float, node->row);
}

/* Reading a frame. */

static MienRow *
add_node(Level *level, Node node, double opacity)
{
  node.row = level->numbers->len;
  g_array_append_val(level->nodes, node);
  g_array_set_size(level->numbers, node.row + stride_of(&node.form));
  row_of(level, &node)->opacity = (float)(opacity * MIEN_WHOLE);
  return row_of(level, &node);
}

static MienInkKind
ink_of(const MienPaint *paint)
{
  if (paint->gradient)
    return paint->gradient->is_radial ? MIEN_INK_ELLIPTICAL : MIEN_INK_LINEAR;
  if (mien_paint_is_flat(paint))
    return MIEN_INK_FLAT;
  return paint->is_radial ? MIEN_INK_RADIAL : MIEN_INK_LINEAR;
}

static void
read_gradient(MienRow *row, const MienForm *form, const MienGradient *gradient, double units)
{
  const MienMatrix *m = &gradient->matrix;
  const double entries[] = { m->xx, m->yx, m->xy, m->yy, m->x0, m->y0 };
  float *number = row->stops;

  for (gsize i = 0; i < G_N_ELEMENTS(entries); i++)
    row->gradient[i] = (float)(entries[i] * units);
  for (guint i = 0; i < form->stop_count; i++) {
    *number++ = gradient->stops[i].offset * MIEN_WHOLE;
    for (int shift = 24; shift >= 0; shift -= 8)
      *number++ = (float)(gradient->stops[i].color >> shift & 0xff);
  }
}

static void
add_path_node(Level *level, MienPathView path, const MienStyle *style)
{
  MienGradient storage;
  const MienGradient *gradient = mien_paint_gradient(&style->paint, &storage);
  double units = level->tracks->units;
  MienMatrix to_units = { .xx = units, .yy = units };
  MienForm form = { .verb_count = path.length,
                    .ink = ink_of(&style->paint),
                    .is_filled = style->filled,
                    .is_even_odd = style->filled && style->is_even_odd };

  form.stop_count = form.ink == MIEN_INK_FLAT ? 1 : gradient->stop_count;
  for (const MienSegment *at = path.segments; at < path.segments + path.length; at++)
    form.point_count += mien_verb_point_count(at->verb);

  MienRow *row = add_node(level, (Node){ form, .path = path }, style->opacity);
  MienPoint *point = (MienPoint *)mien_row_points(row, &form);

  row->pen = (float)(style->pen * units);
  read_gradient(row, &form, gradient, units);
  for (const MienSegment *at = path.segments; at < path.segments + path.length; at++) {
    if (at->verb == MIEN_VERB_CURVE) {
      *point++ = mien_matrix_apply(&to_units, at->first_handle);
      *point++ = mien_matrix_apply(&to_units, at->second_handle);
    }
    if (at->verb != MIEN_VERB_CLOSE)
      *point++ = mien_matrix_apply(&to_units, at->to);
  }
}

/* A player draws a fading stroke twice where it lies on its own fill, and lottie-web cuts it to the
 * box of its path. And a player can only flatten a radial gradient with its shape, pen included. */
static gboolean
needs_stencil(const MienStyle *style)
{
  if (style->pen <= 0)
    return FALSE;
  if (mien_paint_fades(&style->paint))
    return TRUE;
  return ink_of(&style->paint) == MIEN_INK_ELLIPTICAL &&
         mien_matrix_roundness(&style->paint.gradient->matrix) < LEAST_ROUNDNESS;
}

static void
read_path(gpointer data, MienPathView path, const MienStyle *style)
{
  Level *level = data;

  if (mien_box_side(mien_style_bounds(style, path)) * level->tracks->units < SMALLEST)
    return;
  if (needs_stencil(style))
    add_node(level,
             (Node){ .form.is_clipped = TRUE, .path = path, .style = *style, .is_stencil = TRUE },
             1);
  else
    add_path_node(level, path, style);
}

static void
read_group(gpointer level, const MienSceneGroup *group)
{
  Node node = { .form.is_clipped = group->clip.length > 0,
                .path = group->clip,
                .style = { .filled = TRUE, .is_even_odd = group->is_even_odd },
                .children = group->children,
                .erasers = group->erasers };

  add_node(level, node, group->opacity);
}

static void
read_meshes(gpointer level, const MienMeshes *meshes)
{
  ((Level *)level)->tracks->has_meshes = TRUE;
}

static const MienDrawFuncs READ_FUNCS = { read_path, read_path, read_meshes, read_group, NULL };

static void
read_children(Level *level, const Node *group)
{
  if (!group->is_stencil) {
    mien_node_range_walk(group->children, &READ_FUNCS, level);
    return;
  }

  /* A box on a coarse grid seldom moves, and so costs few keyframes. */
  double cell = level->tracks->side / level->tracks->units / STENCIL_CELLS;
  MienBox bounds = mien_box_grow(mien_style_bounds(&group->style, group->path), cell / 4);
  MienPath *box = level_add_path(level);

  mien_path_add_box(
      box, (MienBox){ floor(bounds.left / cell) * cell, floor(bounds.top / cell) * cell,
                      ceil(bounds.right / cell) * cell, ceil(bounds.bottom / cell) * cell });
  add_path_node(level, mien_path_view(box),
                &(MienStyle){ group->style.paint, group->style.opacity, .filled = TRUE });
}

static void
read_matte(Level *level, const Node *group)
{
  MienStyle style = group->style;

  style.paint = mien_paint_flat((MienColor){ 1, 1, 1, 1 });
  style.opacity = 1;
  if (group->form.is_clipped)
    add_path_node(level, group->path, &style);
  else
    mien_node_range_walk(group->erasers, &READ_FUNCS, level);
}

/* Matching nodes with tracks. */

static void
track_free(gpointer data)
{
  MienNodeTrack *track = data;

  g_free(track->verbs);
  g_array_unref(track->ticks);
  g_array_unref(track->rows);
  g_clear_pointer(&track->children, g_ptr_array_unref);
  g_clear_pointer(&track->matte, g_ptr_array_unref);
  g_free(track);
}

static MienNodeTrack *
track_new(const Node *node)
{
  MienNodeTrack *track = g_new0(MienNodeTrack, 1);

  track->form = node->form;
  track->verbs = g_malloc(node->form.verb_count);
  for (guint i = 0; i < node->form.verb_count; i++)
    track->verbs[i] = (guint8)node->path.segments[i].verb;
  track->ticks = g_array_new(FALSE, FALSE, sizeof(MienSampleTime));
  track->rows = g_array_new(FALSE, FALSE, sizeof(float));
  track->stride = stride_of(&node->form);
  if (node->form.verb_count == 0) {
    track->children = g_ptr_array_new_with_free_func(track_free);
    track->matte = g_ptr_array_new_with_free_func(track_free);
  }
  return track;
}

static gboolean
is_present(const Level *level, const MienNodeTrack *track)
{
  return mien_track_ticks(track)[track->ticks->len - 1].frame + 1 == level->tracks->frame_count;
}

static double
largest_difference(const float *a, const float *b, guint count, float limit)
{
  float largest = 0;

  for (guint i = 0; i < count; i++)
    largest = MAX(largest, fabsf(CLAMP(a[i], 0, limit) - CLAMP(b[i], 0, limit)));
  return largest;
}

double
mien_row_distance(const MienRow *from, const MienRow *to, const MienForm *form, double side)
{
  return largest_difference(&mien_row_points(from, form)->x, &mien_row_points(to, form)->x,
                            2 * form->point_count, (float)side);
}

static float
measure_likeness(const Level *level, const MienNodeTrack *track, guint index)
{
  const Node *node = &g_array_index(level->nodes, Node, index);
  const MienForm *form = &node->form;

  if (memcmp(form, &track->form, sizeof *form) != 0)
    return 0;
  for (guint i = 0; i < form->verb_count; i++) {
    if (track->verbs[i] != node->path.segments[i].verb)
      return 0;
  }

  const MienRow *last = mien_track_row(track, track->ticks->len - 1);
  const MienRow *row = row_of(level, node);
  double color =
      largest_difference(last->stops, row->stops, form->stop_count * MIEN_STOP_WIDTH, MIEN_WHOLE);

  return (float)(1 -
                 mien_row_distance(last, row, form, level->tracks->side) /
                     (FARTHEST_MOVE * level->tracks->side) -
                 color / FARTHEST_COLOR - (is_present(level, track) ? 0 : ABSENCE));
}

typedef struct {
  guint first_track, end_track, first_node, end_node;
} Stretch;

/* Most nodes are the present tracks again. This pairs those off from both ends. */
static Stretch
match_ends(const Level *level, const GPtrArray *list, MienNodeTrack **matches)
{
  Stretch rest = { 0, list->len, 0, level->nodes->len };

  for (guint i = 0; i < list->len && rest.first_node < rest.end_node; i++) {
    if (!is_present(level, list->pdata[i]))
      continue;
    if (measure_likeness(level, list->pdata[i], rest.first_node) < SURE_LIKENESS)
      break;
    matches[rest.first_node++] = list->pdata[i];
    rest.first_track = i + 1;
  }
  for (guint i = list->len; i-- > rest.first_track && rest.first_node < rest.end_node;) {
    if (!is_present(level, list->pdata[i]))
      continue;
    if (measure_likeness(level, list->pdata[i], rest.end_node - 1) < SURE_LIKENESS)
      break;
    matches[--rest.end_node] = list->pdata[i];
    rest.end_track = i;
  }
  return rest;
}

/* Finds the pairs that keep both orders and have the most likeness, as a diff does. */
static void
match_stretch(const Level *level, const GPtrArray *list, Stretch stretch, MienNodeTrack **matches)
{
  gsize rows = stretch.end_track - stretch.first_track + 1;
  gsize columns = stretch.end_node - stretch.first_node + 1;

  if (rows == 1 || columns == 1 || rows * columns > MOST_PAIRS)
    return;

  g_autofree float *best = g_new0(float, (rows * columns));
  for (gsize i = 1; i < rows; i++) {
    for (gsize j = 1; j < columns; j++) {
      float *cell = &best[i * columns + j];
      float likeness = measure_likeness(level, list->pdata[stretch.first_track + i - 1],
                                        stretch.first_node + (guint)j - 1);

      *cell = fmaxf(fmaxf(cell[-1], *(cell - columns)), *(cell - columns - 1) + likeness);
    }
  }
  for (gsize i = rows - 1, j = columns - 1; i > 0 && j > 0;) {
    const float *cell = &best[i * columns + j];

    if (*cell == *(cell - columns))
      i--;
    else if (*cell == cell[-1])
      j--;
    else
      matches[stretch.first_node + --j] = list->pdata[stretch.first_track + --i];
  }
}

static void follow(Level *level, GPtrArray *list);

static void
follow_inside(const Level *outer, const Node *group, void (*read)(Level *, const Node *),
              GPtrArray *list)
{
  Level level = level_new(outer->tracks);

  read(&level, group);
  follow(&level, list);
  level_clear(&level);
}

static void
extend(const Level *level, MienNodeTrack *track, const Node *node)
{
  MienSampleTime tick = level->tracks->now;

  if (track->ticks->len > 0 && is_present(level, track))
    g_array_index(track->ticks, MienSampleTime, track->ticks->len - 1).holds = FALSE;
  g_array_append_val(track->ticks, tick);
  g_array_append_vals(track->rows, row_of(level, node), track->stride);
  level->tracks->number_count += track->stride;
  if (!track->children)
    return;
  follow_inside(level, node, read_children, track->children);
  if (node->form.is_clipped || !mien_node_range_is_empty(node->erasers))
    follow_inside(level, node, read_matte, track->matte);
}

static void
follow(Level *level, GPtrArray *list)
{
  g_autofree MienNodeTrack **matches = g_new0(MienNodeTrack *, level->nodes->len);
  guint place = 0;

  match_stretch(level, list, match_ends(level, list, matches), matches);
  for (guint i = 0; i < level->nodes->len; i++, place++) {
    const Node *node = &g_array_index(level->nodes, Node, i);

    if (!matches[i])
      g_ptr_array_insert(list, (int)place, track_new(node));
    while (matches[i] && list->pdata[place] != matches[i])
      place++;
    extend(level, list->pdata[place], node);
  }
}

MienTracks *
mien_tracks_new(double side, double units)
{
  MienTracks *tracks = g_new0(MienTracks, 1);

  tracks->tracks = g_ptr_array_new_with_free_func(track_free);
  tracks->units = units;
  tracks->side = side;
  return tracks;
}

void
mien_tracks_free(MienTracks *tracks)
{
  g_ptr_array_unref(tracks->tracks);
  g_free(tracks);
}

void
mien_tracks_add_frame(MienTracks *tracks, const MienScene *scene, gboolean is_pinned)
{
  Level level = level_new(tracks);

  tracks->now = (MienSampleTime){ tracks->frame_count, TRUE, (guint8)is_pinned,
                                  (guint8)mien_scene_is_on_grid(scene) };
  mien_node_range_walk(mien_scene_nodes(scene), &READ_FUNCS, &level);
  follow(&level, tracks->tracks);
  level_clear(&level);
  tracks->frame_count++;
}

MienBox
mien_track_box(const MienNodeTrack *track, guint tick)
{
  const MienPoint *points = mien_track_points(track, tick);
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < track->form.point_count; i++)
    mien_box_add(&box, points[i], 0);
  return mien_box_grow(box, mien_track_row(track, tick)->pen / 2);
}
