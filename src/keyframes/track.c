#include "keyframes/track.h"

#include <string.h>

/* Likeness runs from 1, for a node that has not changed, down to 0, for one that is another. It
 * loses all of that by a move of this share of the side, or by half the range of its color. */
#define FARTHEST_MOVE 0.35
#define FARTHEST_COLOR 128
/* A track that has been absent is taken up again only if no present one fits. */
#define ABSENCE 0.3
#define GROUP_CHANGE 0.6
#define SURE_LIKENESS 0.85
#define MOST_PAIRS ((gsize)1 << 22)
/* In units. Anything smaller does not show, and has no shape that a bone could follow. */
#define SMALLEST 3
/* A stroke in a radial gradient that is flatter than this is outlined, to within some units. */
#define MOST_ELONGATION 1.2
#define OUTLINE_TOLERANCE 0.5

/* A node of the frame that is being added. */
typedef struct {
  MienForm form;
  MienPathView path;
  MienSceneGroup group;
  guint row; /* where that is among the numbers */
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
                    .point_count = mien_path_count_points(path),
                    .ink = ink_of(&style->paint),
                    .is_filled = style->filled,
                    .is_even_odd = style->filled && style->is_even_odd };

  form.stop_count = form.ink == MIEN_INK_FLAT ? 1 : gradient->stop_count;

  MienRow *row = add_node(level, (Node){ form, .path = path }, style->opacity);

  row->pen = (float)(style->pen * units);
  read_gradient(row, &form, gradient, units);
  mien_path_copy_points(path, &to_units, (MienPoint *)mien_row_points(row, &form));
}

/* A player can only flatten a radial gradient with its shape, and would flatten a pen too. And a
 * dot that fades needs no clip once it is a fill, however it grows. */
static gboolean
needs_outline(MienPathView path, const MienStyle *style)
{
  if (style->filled)
    return FALSE;
  if (ink_of(&style->paint) == MIEN_INK_ELLIPTICAL)
    return mien_matrix_elongation(&style->paint.gradient->matrix) > MOST_ELONGATION;
  return mien_paint_fades(&style->paint) && mien_box_side(mien_path_loose_bounds(path)) == 0;
}

static void
read_path(gpointer data, MienPathView path, const MienStyle *style)
{
  Level *level = data;
  double units = level->tracks->units;

  if (mien_box_side(mien_style_bounds(style, path)) * units < SMALLEST)
    return;
  if (!needs_outline(path, style)) {
    add_path_node(level, path, style);
    return;
  }

  MienPath *outline = level_add_path(level);
  mien_path_add_stroke(outline, path, style->pen, FALSE, OUTLINE_TOLERANCE / units);
  if (mien_path_view(outline).length > 0)
    add_path_node(level, mien_path_view(outline),
                  &(MienStyle){ style->paint, style->opacity, .filled = TRUE });
}

static void
read_group(gpointer data, const MienSceneGroup *group)
{
  Level *level = data;
  Node node = { .form = { .point_count = 2, .is_clipped = group->clip.length > 0 },
                .group = *group };
  MienPoint *corners = (MienPoint *)add_node(level, node, group->opacity)->stops;
  MienBox box = mien_node_range_bounds(group->children);
  double units = level->tracks->units;

  if (mien_box_is_empty(box))
    return;
  corners[0] = mien_point(box.left * units, box.top * units);
  corners[1] = mien_point(box.right * units, box.bottom * units);
}

static void
read_meshes(gpointer level, const MienMeshes *meshes)
{
  ((Level *)level)->tracks->has_meshes = TRUE;
}

static const MienDrawFuncs READ_FUNCS = { read_path, read_path, read_meshes, read_group, NULL };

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
  track->verbs = mien_path_copy_verbs(node->path);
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

double
mien_row_color_distance(const MienRow *from, const MienRow *to, const MienForm *form)
{
  return largest_difference(from->stops, to->stops, form->stop_count * MIEN_STOP_WIDTH, MIEN_WHOLE);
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
  double side = level->tracks->side;
  double change = mien_row_distance(last, row, form, side) / (FARTHEST_MOVE * side) +
                  mien_row_color_distance(last, row, form) / FARTHEST_COLOR;

  /* A group's box leaps as its children come and go, so that only tells it from other groups. */
  if (track->children)
    change = fmin(change, 1) * GROUP_CHANGE;
  return (float)(1 - change - (is_present(level, track) ? 0 : ABSENCE));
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
follow_range(MienTracks *tracks, MienNodeRange range, GPtrArray *list)
{
  Level level = level_new(tracks);

  mien_node_range_walk(range, &READ_FUNCS, &level);
  follow(&level, list);
  level_clear(&level);
}

static void
follow_clip(MienTracks *tracks, const MienSceneGroup *group, GPtrArray *list)
{
  Level level = level_new(tracks);
  MienStyle white = mien_style_fill(mien_paint_flat((MienColor){ 1, 1, 1, 1 }), 1);

  white.is_even_odd = group->is_even_odd;
  add_path_node(&level, group->clip, &white);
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
  follow_range(level->tracks, node->group.children, track->children);
  if (node->form.is_clipped)
    follow_clip(level->tracks, &node->group, track->matte);
  else if (!mien_node_range_is_empty(node->group.erasers))
    follow_range(level->tracks, node->group.erasers, track->matte);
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
  tracks->now = (MienSampleTime){ tracks->frame_count, TRUE, (guint8)is_pinned,
                                  (guint8)mien_scene_is_on_grid(scene) };
  follow_range(tracks, mien_scene_nodes(scene), tracks->tracks);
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
